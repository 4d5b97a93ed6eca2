package tlafuzz;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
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

    /**
     * Java 17. Newer class files differ in nothing that matters here, but an older ASM refuses
     * them.
     */
    private static final byte READABLE_VERSION = 61;

    private static final int VERSION_OFFSET = 7;

    public static void premain(String sharedFile, Instrumentation instrumentation)
        throws IOException {
        Coverage.share(sharedFile);
        instrumentation.addTransformer(new Agent());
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
        if (name == null || !matches(name, WATCHED)) {
            return null;
        }
        byte[] readable = original.clone();
        readable[VERSION_OFFSET] = (byte) Math.min(original[VERSION_OFFSET], READABLE_VERSION);
        ClassNode type = new ClassNode();
        new ClassReader(readable).accept(type, 0);
        for (MethodNode method : type.methods) {
            Shortcuts.install(name, method);
            if (method.name.equals("<clinit>")) {
                mute(method);
            } else if (method.instructions.size() > 0 && !matches(name, IGNORED)) {
                mark(method, (name + method.name + method.desc).hashCode());
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        byte[] result = writer.toByteArray();
        result[VERSION_OFFSET] = original[VERSION_OFFSET];
        return result;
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

    private static void mark(MethodNode method, int seed) {
        boolean startsBlock = true;
        int number = 0;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            int opcode = instruction.getOpcode();
            startsBlock |= instruction instanceof FrameNode; // every jump target has one
            // Frames name a NEW by its label, so nothing may come between the two.
            if (opcode < 0 || opcode == Opcodes.NEW) {
                continue;
            }
            if (startsBlock) {
                method.instructions.insertBefore(instruction, probe(seed + number++ * 0x3c6ef372));
            }
            startsBlock = instruction instanceof JumpInsnNode;
        }
        method.maxStack += 3;
    }

    /** Slots come from names alone, so they are the same in every JVM. */
    private static InsnList probe(int identity) {
        int mixed = (identity ^ identity >>> 16) * 0x45d9f3b;
        InsnList probe = new InsnList();
        probe.add(new FieldInsnNode(Opcodes.GETSTATIC, COVERAGE, "edges", "[B"));
        probe.add(new LdcInsnNode((mixed ^ mixed >>> 16) & (Coverage.SLOTS - 1)));
        probe.add(new InsnNode(Opcodes.ICONST_1));
        probe.add(new InsnNode(Opcodes.BASTORE));
        return probe;
    }
}
