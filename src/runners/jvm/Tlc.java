package tlafuzz;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs TLC again and again in one class loader. TLC keeps its state in static fields, which are
 * reset by reflection here, so that one worker serves every version.
 */
final class Tlc implements Worker.Checker {
    private static final Map<String, Boolean> KNOWN = new HashMap<>();

    /** Their static fields hold the options, or the progress of one search. */
    private static final String[] RESTORED = {
        "tlc2.TLCGlobals", "tlc2.tool.liveness.LiveWorker", "tlc2.tool.fp.dfid.FPIntSet"};

    /** Null in a JVM that serves another checker. */
    static Strings strings;

    private final Map<Field, Object> initialValues = new HashMap<>();
    private Object resolver;

    @Override
    public String describe() throws ReflectiveOperationException, IOException {
        Class.forName("tlc2.TLC", false, Tlc.class.getClassLoader());
        Field old = find("tlc2.TLCGlobals", "versionOfTLC");
        String version = old != null ? old.get(null).toString() : buildVersion();
        version = version.replaceFirst("^Version ", "").split(" ")[0];
        String main = "tlc2/TLC";
        String configuration = "tlc2/tool/impl/ModelConfig";
        return version + (exists("tlc2.TraceExplorationSpec") ? "\t-noGenerateSpecTE" : "")
            + (hasString(main, "-generate") ? "" : "\tgenerate")
            + (hasString(main, "-dumpTrace") ? "" : "\tdumpTrace")
            + (hasString(main, "-teSpecOutDir") ? "" : "\ttrace-spec")
            + (hasString(configuration, "ALIAS") ? "" : "\tALIAS")
            + (hasString(configuration, "POSTCONDITION") ? "" : "\tPOSTCONDITION")
            + (hasString("tla2sany/parser/Operators", "\u2227") ? "" : "\tUnicode");
    }

    /** In a class file, a short string follows its length. */
    private static boolean hasString(String className, String text) throws IOException {
        String bytes =
            new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        try (InputStream in = Tlc.class.getResourceAsStream("/" + className + ".class")) {
            return in != null
                && new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
                       .contains("\0" + (char) bytes.length() + bytes);
        }
    }

    /** Newer versions are named by their time of building, and failing that by the time now. */
    private static String buildVersion() throws ReflectiveOperationException {
        Class<?> version = Class.forName("tlc2.TLCGlobals$Version");
        long before = System.currentTimeMillis();
        Date built = (Date) version.getMethod("buildDate").invoke(null);
        return built.getTime() >= before && built.getTime() <= System.currentTimeMillis()
            ? "unversioned"
            : version.getMethod("get").invoke(null).toString();
    }

    @Override
    public List<String> standardModules() {
        return List.of("Naturals", "Integers", "Sequences", "FiniteSets", "TLC", "Bags");
    }

    private void prepare() throws ReflectiveOperationException, IOException {
        strings = new Strings();
        Object folders = new String[] {StandardModules.unpack()};
        resolver = Class.forName("util.SimpleFilenameToStream")
                       .getConstructor(String[].class)
                       .newInstance(folders);
        for (String name : RESTORED) {
            for (Field field :
                exists(name) ? Class.forName(name).getDeclaredFields() : new Field[0]) {
                if (Modifier.isStatic(field.getModifiers())
                    && !Modifier.isFinal(field.getModifiers())) {
                    field.setAccessible(true);
                    initialValues.put(field, field.get(null));
                }
            }
        }
    }

    @Override
    public int run(String[] arguments) throws ReflectiveOperationException, IOException {
        if (resolver == null) {
            prepare();
        } else {
            strings.nextRun();
        }
        Switches.set(List.of(arguments));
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
        Field field = find("tlc2.tool.ModelChecker", "theStateQueue");
        Object queue = field.getDeclaringClass().isInstance(checker) ? field.get(checker) : null;
        if (queue != null) {
            Class.forName("tlc2.tool.queue.IStateQueue").getMethod("finishAll").invoke(queue);
        }
    }

    private void reset() throws ReflectiveOperationException {
        for (Map.Entry<Field, Object> initial : initialValues.entrySet()) {
            initial.getKey().set(null, initial.getValue());
        }
        renew(
            find("tlc2.output.MP", "warningHistory"), find("tlc2.output.MP", "instance").get(null));
        renew(find("tlc2.output.MP", "recorder"), null);
        set("tlc2.module.TLC", "OUTPUT", null);
        clearCollections(Class.forName("tlc2.output.MP"));
        for (Field local : new Field[] {find("tlc2.util.IdThread", "currentState"),
                 find("tlc2.value.RandomEnumerableValues", "RANDOMS")}) {
            if (local != null) {
                ((ThreadLocal<?>) local.get(null)).remove();
            }
        }
        if (exists("tlc2.output.OutputCollector")) {
            clearCollections(Class.forName("tlc2.output.OutputCollector"));
        }
    }

    private static void renew(Field field, Object owner) throws ReflectiveOperationException {
        field.set(owner, field.getType().getConstructor().newInstance());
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

    /** Null if this version has no such field. */
    static Field find(String className, String name) throws ClassNotFoundException {
        try {
            Field field = Class.forName(className).getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            return null;
        }
    }

    static void set(String className, String name, Object value)
        throws ReflectiveOperationException {
        Field field = find(className, name);
        if (field != null && Modifier.isStatic(field.getModifiers())) {
            field.set(null, value);
        }
    }
}
