package tlafuzz;

import static tlafuzz.Reflection.get;
import static tlafuzz.Reflection.invoke;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Spares a resident checker the work that is the same for every module. Each shortcut replaces one
 * call, so a version without that call is merely slower.
 */
public final class Shortcuts {
    private static final String SELF = "tlafuzz/Shortcuts";
    static final Set<String> LIBRARIES =
        Set.of("Naturals", "Integers", "Sequences", "FiniteSets", "TLC", "Bags", "Randomization",
            "Apalache", "Variants", "__apalache_folds", "__apalache_internal");
    private static final String DISK_QUEUE = "tlc2/tool/queue/DiskStateQueue";
    private static final Map<String, Parsed> PARSED = new HashMap<>();
    private static final Map<String, Class<?>> OVERRIDES = new HashMap<>();

    private static final class Parsed {
        byte[] source;
        Object tree;
        List<String> interned;
    }

    private Shortcuts() {}

    static void install(String owner, MethodNode method) {
        boolean tracesParser = owner.equals("tla2sany/parser/TLAplusParser")
            && (method.name.equals("bpa") || method.name.equals("epa"));
        boolean parsesFile =
            owner.equals("tla2sany/modanalyzer/ParseUnit") && method.name.equals("parseFile");
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (!(instruction instanceof MethodInsnNode)) {
                continue;
            }
            MethodInsnNode call = (MethodInsnNode) instruction;
            String target = call.owner + "." + call.name + call.desc;
            if (tracesParser
                && target.equals("tla2sany/output/SanyOutput.log(Ltla2sany/output/LogLevel;"
                    + "Ljava/lang/String;[Ljava/lang/Object;)V")) {
                // It formats two lines for each syntax node, and throws them away.
                method.instructions.insertBefore(call, new InsnNode(Opcodes.POP2));
                method.instructions.set(call, new InsnNode(Opcodes.POP2));
            } else if (target.equals(
                           "util/ExecutionStatisticsCollector.collect(Ljava/util/Map;)V")) {
                // It starts a thread, only to find that statistics are off.
                method.instructions.set(call, new InsnNode(Opcodes.POP2));
            } else if (parsesFile && target.equals("tla2sany/st/ParseTree.parse()Z")) {
                method.instructions.insertBefore(call, new VarInsnNode(Opcodes.ALOAD, 0));
                method.maxStack++;
                redirect(method, call, "(Ljava/lang/Object;Ljava/lang/Object;)Z");
            } else if (
                target.equals(
                    "tlc2/tool/impl/TLAClass.loadClass(Ljava/lang/String;)Ljava/lang/Class;")) {
                redirect(method, call, "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Class;");
            } else if (owner.equals("tlc2/tool/ModelChecker")
                && target.equals(DISK_QUEUE + ".<init>(Ljava/lang/String;)V")) {
                chooseQueue(method, call);
            }
        }
    }

    private static void chooseQueue(MethodNode method, MethodInsnNode constructor) {
        AbstractInsnNode allocation = constructor;
        while (allocation.getOpcode() != Opcodes.NEW
            || !((TypeInsnNode) allocation).desc.equals(DISK_QUEUE)) {
            allocation = allocation.getPrevious();
        }
        AbstractInsnNode duplicate = allocation.getNext();
        while (duplicate.getOpcode() != Opcodes.DUP) {
            duplicate = duplicate.getNext();
        }
        method.instructions.remove(duplicate);
        method.instructions.remove(allocation);
        method.instructions.insert(
            constructor, new TypeInsnNode(Opcodes.CHECKCAST, "tlc2/tool/queue/StateQueue"));
        constructor.name = "newQueue";
        redirect(method, constructor, "(Ljava/lang/String;)Ljava/lang/Object;");
    }

    private static void redirect(MethodNode method, MethodInsnNode call, String descriptor) {
        method.instructions.set(
            call, new MethodInsnNode(Opcodes.INVOKESTATIC, SELF, call.name, descriptor));
    }

    /** Versions up to 1.7.4 have the queue in memory, but no property that selects it. */
    public static Object newQueue(String folder) throws ReflectiveOperationException {
        boolean inMemory =
            "MemStateQueue".equals(System.getProperty("tlc2.tool.queue.IStateQueue"));
        return Class.forName("tlc2.tool.queue." + (inMemory ? "MemStateQueue" : "DiskStateQueue"))
            .getConstructor(String.class)
            .newInstance(folder);
    }

    /**
     * A library module's syntax tree is used again while its text stays the same. A user's module
     * may have any of their names.
     */
    public static boolean parse(Object parser, Object unit) throws Throwable {
        String name = (String) get(unit, "getName");
        Method parse = parser.getClass().getMethod("parse");
        if (!LIBRARIES.contains(name)) {
            return (Boolean) invoke(parse, parser);
        }
        byte[] source =
            Files.readAllBytes(((File) get(get(unit, "getNis"), "sourceFile")).toPath());
        Parsed parsed = PARSED.get(name);
        if (parsed == null || !Arrays.equals(parsed.source, source)) {
            return parseAndKeep(name, source, parse, parser);
        }
        if (Tlc.strings != null) {
            Tlc.strings.replay(parsed.interned);
        }
        Field tree = unit.getClass().getDeclaredField("parseTree");
        tree.setAccessible(true);
        tree.set(unit, parsed.tree);
        return true;
    }

    private static boolean parseAndKeep(String name, byte[] source, Method parse, Object parser)
        throws Throwable {
        Parsed parsed = new Parsed();
        parsed.source = source;
        parsed.tree = parser;
        if (Tlc.strings != null) {
            Tlc.strings.startRecording();
        }
        try {
            if (!(Boolean) invokeUncovered(parse, parser)) {
                return false;
            }
        } finally {
            parsed.interned = Tlc.strings == null ? null : Tlc.strings.stopRecording();
        }
        PARSED.put(name, parsed);
        return true;
    }

    /** TLC searches the disk and the jars for a class that overrides each module. */
    public static Class<?> loadClass(Object loader, String module) throws Throwable {
        if (!OVERRIDES.containsKey(module)) {
            Method load = loader.getClass().getMethod("loadClass", String.class);
            OVERRIDES.put(module, (Class<?>) invokeUncovered(load, loader, module));
        }
        return OVERRIDES.get(module);
    }

    private static Object invokeUncovered(Method method, Object target, Object... arguments)
        throws Throwable {
        Coverage.enterInitialiser();
        try {
            return invoke(method, target, arguments);
        } finally {
            Coverage.leaveInitialiser();
        }
    }
}
