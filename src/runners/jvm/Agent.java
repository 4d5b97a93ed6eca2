package tlafuzz;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Paths;
import java.security.ProtectionDomain;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Marks method entries and both sides of every branch in the checkers' classes as they load. */
public final class Agent implements ClassFileTransformer {
    private static final String COVERAGE = "tlafuzz/Coverage";
    private static final String[] WATCHED = {"tla2sany/", "tlc2/", "at/forsyte/apalache/"};

    /**
     * Output, timers, background threads and containers whose paths depend on addresses or on
     * earlier runs.
     */
    private static final String[] IGNORED = {
        "tlc2/output/",
        "tlc2/TLC",
        "tlc2/util/",
        "tlc2/tool/fp/",
        "tlc2/tool/queue/",
        "tlc2/tool/management/",
        "tlc2/tool/AbstractChecker",
        "tla2sany/parser/TLAplusParserTokenManager",
        "tla2sany/parser/SimpleCharStream",
        "tla2sany/configuration/",
        "tla2sany/utilities/",
        "at/forsyte/apalache/infra/log/",
        "at/forsyte/apalache/io/OutputManager",
        "at/forsyte/apalache/tla/bmcmt/profiler/",
    };

    public static void premain(String sharedFile, Instrumentation instrumentation)
        throws IOException {
        Coverage.share(sharedFile);
        String focus = System.getProperty("tlafuzz.focus");
        if (focus != null) {
            Focus.open(Paths.get(focus));
        }
        instrumentation.addTransformer(new Agent());
    }

    static boolean watches(String name) {
        return matches(name, WATCHED);
    }

    private static boolean matches(String name, String[] prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** The JVM loads the class unchanged if this throws, as it does for a method grown too long. */
    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
        ProtectionDomain domain, byte[] original) {
        if (name == null || !(watches(name) || Focus.includes(name))) {
            return null;
        }
        ClassNode type = ClassFiles.read(original);
        long checksum = Focus.includes(name) ? Focus.checksum(original) : -1;
        for (MethodNode method : type.methods) {
            List<AbstractInsnNode> starts = Blocks.starts(method);
            if (checksum >= 0) {
                Focus.mark(checksum, name, method, starts);
            }
            if (method.name.equals("<clinit>")) {
                mute(method);
            } else if (watches(name) && !matches(name, IGNORED)) {
                mark(method, starts, (name + method.name + method.desc).hashCode());
            }
            method.maxStack += 3;
            Shortcuts.install(name, method);
            ApalacheShortcuts.install(name, method);
            Switches.install(method);
        }
        return ClassFiles.write(type, original);
    }

    private static void mute(MethodNode initialiser) {
        InsnList code = initialiser.instructions;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                code.insertBefore(instruction, call("leaveInitialiser"));
            }
        }
        code.insert(call("enterInitialiser"));
    }

    private static MethodInsnNode call(String name) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, COVERAGE, name, "()V");
    }

    /** Slots come from names alone, so they are the same in every JVM. */
    private static void mark(MethodNode method, List<AbstractInsnNode> starts, int seed) {
        for (int i = 0; i < starts.size(); i++) {
            int identity = seed + i * 0x3c6ef372;
            int mixed = (identity ^ identity >>> 16) * 0x45d9f3b;
            Blocks.probe(method, starts.get(i), COVERAGE, "edges",
                (mixed ^ mixed >>> 16) & (Coverage.SLOTS - 1));
        }
    }
}
