import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * ASM's side of planting.py: Instructions FOLDER [CLASS,METHOD,OPCODE,NTH,NEW]... Lists the
 * instructions of the class files in FOLDER, and gives each one that is named its new opcode.
 */
final class Instructions {
    private Instructions() {}

    private static String member(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode) {
            return ((FieldInsnNode) instruction).name;
        }
        return instruction instanceof MethodInsnNode ? ((MethodInsnNode) instruction).name : "";
    }

    /** Class, method, opcode, line, and the field or method that the instruction before it used. */
    private static void list(ClassNode type, StringBuilder out) {
        for (MethodNode method : type.methods) {
            int line = 0;
            String after = "";
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode) {
                    line = ((LineNumberNode) instruction).line;
                } else if (instruction.getOpcode() >= 0) {
                    out.append(type.name + "," + method.name + "," + instruction.getOpcode() + ","
                        + line + "," + after + "\n");
                    after = member(instruction);
                }
            }
        }
    }

    /** The change is returned, not made, so that it moves no other's count. */
    private static Runnable find(ClassNode type, String[] edit) {
        int skip = Integer.parseInt(edit[3]);
        int opcode = Integer.parseInt(edit[4]);
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode old : method.instructions) {
                if (method.name.equals(edit[1]) && old.getOpcode() == Integer.parseInt(edit[2])
                    && skip-- == 0) {
                    AbstractInsnNode changed = old instanceof JumpInsnNode
                        ? new JumpInsnNode(opcode, ((JumpInsnNode) old).label)
                        : new InsnNode(opcode);
                    return () -> method.instructions.set(old, changed);
                }
            }
        }
        throw new IllegalArgumentException("no place for " + String.join(",", edit));
    }

    public static void main(String[] arguments) throws IOException {
        StringBuilder out = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file : files.filter(Files::isRegularFile).toArray(Path[] ::new)) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                list(type, out);
                Runnable[] changes = Stream.of(arguments)
                                         .filter(edit -> edit.startsWith(type.name + ","))
                                         .map(edit -> find(type, edit.split(",")))
                                         .toArray(Runnable[] ::new);
                Stream.of(changes).forEach(Runnable::run);
                ClassWriter writer = new ClassWriter(0);
                type.accept(writer);
                Files.write(file, writer.toByteArray());
            }
        }
        System.out.print(out);
    }
}
