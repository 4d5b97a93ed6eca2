package tlafuzz;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;

/**
 * Runs TLC again and again in one class loader. TLC keeps its state in static fields, which are
 * reset by reflection here, so that one worker serves every version.
 */
final class Tlc implements Worker.Checker {
    private Object resolver;

    @Override
    public String describe() throws ReflectiveOperationException {
        Class.forName("tlc2.TLC", false, Tlc.class.getClassLoader());
        Field old = find("tlc2.TLCGlobals", "versionOfTLC");
        Object banner = old != null
            ? old.get(null)
            : Class.forName("tlc2.TLCGlobals$Version").getMethod("get").invoke(null);
        String version = banner.toString().replaceFirst("^Version ", "").split(" ")[0];
        return version + (exists("tlc2.TraceExplorationSpec") ? "\t-noGenerateSpecTE" : "");
    }

    @Override
    public int run(String[] arguments) throws ReflectiveOperationException, IOException {
        if (resolver == null) {
            Object folders = new String[] {StandardModules.unpack()};
            resolver = Class.forName("util.SimpleFilenameToStream")
                           .getConstructor(String[].class)
                           .newInstance(folders);
        }
        Class<?> tlc = Class.forName("tlc2.TLC");
        Object instance = tlc.getConstructor().newInstance();
        try {
            if (!(Boolean) tlc.getMethod("handleParameters", String[].class)
                     .invoke(instance, (Object) arguments)) {
                return 1;
            }
            tlc.getMethod("setResolver", Class.forName("util.FilenameToStream"))
                .invoke(instance, resolver);
            Object code = tlc.getMethod("process").invoke(instance);
            return (Integer) Class.forName("tlc2.output.EC$ExitStatus")
                .getMethod("errorConstantToExitStatus", int.class)
                .invoke(null, code);
        } finally {
            stopThreads();
            reset();
        }
    }

    /** The queue's helpers outlive a run that ends early, and its writer outlives any. */
    private static void stopThreads() throws ReflectiveOperationException {
        Object checker = find("tlc2.TLCGlobals", "mainChecker").get(null);
        Object queue =
            checker == null ? null : find("tlc2.tool.ModelChecker", "theStateQueue").get(checker);
        if (queue != null) {
            Class.forName("tlc2.tool.queue.IStateQueue").getMethod("finishAll").invoke(queue);
        }
    }

    private static void reset() throws ReflectiveOperationException {
        set("tlc2.TLCGlobals", "mainChecker", null);
        set("tlc2.TLCGlobals", "metaDir", null);
        set("tlc2.TLCGlobals", "numWorkers", 1);
        set("tlc2.TLCGlobals", "useView", false);
        set("tlc2.tool.liveness.LiveWorker", "errFoundByThread", -1);
        forgetSlots();
        Object printer = find("tlc2.output.MP", "instance").get(null);
        Field warnings = find("tlc2.output.MP", "warningHistory");
        warnings.set(printer, warnings.getType().getConstructor().newInstance());
        if (exists("tlc2.output.OutputCollector")) {
            clearCollections(Class.forName("tlc2.output.OutputCollector"));
        }
    }

    /** An interned name remembers its slot among the last module's variables or definitions. */
    private static void forgetSlots() throws ReflectiveOperationException {
        Object table = find("util.UniqueString", "internTbl").get(null);
        Field slot = find("util.UniqueString", "loc");
        for (Object name : (Object[]) find("util.InternTable", "table").get(table)) {
            if (name != null) {
                slot.setInt(name, -1);
            }
        }
        set("util.UniqueString", "varCount", 0);
    }

    private static void clearCollections(Class<?> owner) throws IllegalAccessException {
        for (Field field : owner.getDeclaredFields()) {
            field.setAccessible(true);
            Object value = Modifier.isStatic(field.getModifiers()) ? field.get(null) : null;
            if (value instanceof Collection) {
                ((Collection<?>) value).clear();
            } else if (value instanceof Map) {
                ((Map<?, ?>) value).clear();
            }
        }
    }

    private static boolean exists(String className) {
        return KNOWN.computeIfAbsent(className,
            name -> Tlc.class.getResource("/" + name.replace('.', '/') + ".class") != null);
    }

    private static final Map<String, Boolean> KNOWN = new java.util.HashMap<>();

    /** Null if this version has no such field. */
    private static Field find(String className, String name) throws ClassNotFoundException {
        try {
            Field field = Class.forName(className).getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            return null;
        }
    }

    private static void set(String className, String name, Object value)
        throws ReflectiveOperationException {
        Field field = find(className, name);
        if (field != null && Modifier.isStatic(field.getModifiers())) {
            field.set(null, value);
        }
    }
}
