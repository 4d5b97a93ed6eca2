package tlafuzz;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Reads and writes class files, including those of a newer Java than ASM knows. */
final class ClassFiles {
    /** Java 17. Newer class files differ in nothing that matters here. */
    private static final byte READABLE_VERSION = 61;

    private static final int VERSION_OFFSET = 7;

    private ClassFiles() {}

    static ClassReader reader(byte[] file) {
        byte[] readable = file.clone();
        readable[VERSION_OFFSET] = (byte) Math.min(file[VERSION_OFFSET], READABLE_VERSION);
        return new ClassReader(readable);
    }

    static ClassNode read(byte[] file) {
        ClassNode type = new ClassNode();
        reader(file).accept(type, 0);
        return type;
    }

    static byte[] write(ClassNode type, byte[] original) {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        byte[] file = writer.toByteArray();
        file[VERSION_OFFSET] = original[VERSION_OFFSET];
        return file;
    }
}
