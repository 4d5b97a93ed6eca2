package tlafuzz;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A method's straight runs of code: one starts at its entry, and on each side of every branch. */
final class Blocks {
    private Blocks() {}

    /** The instruction before which each block takes its probe. */
    static List<AbstractInsnNode> starts(MethodNode method) {
        List<AbstractInsnNode> starts = new ArrayList<>();
        boolean startsBlock = true;
        for (AbstractInsnNode instruction : method.instructions) {
            int opcode = instruction.getOpcode();
            startsBlock |= instruction instanceof FrameNode; // every jump target has one
            // Frames name a NEW by its label, so nothing may come between the two.
            if (opcode < 0 || opcode == Opcodes.NEW) {
                continue;
            }
            if (startsBlock) {
                starts.add(instruction);
            }
            startsBlock = instruction instanceof JumpInsnNode;
        }
        return starts;
    }

    /** Makes the block set one byte of a static array. */
    static void probe(
        MethodNode method, AbstractInsnNode start, String owner, String array, int slot) {
        InsnList probe = new InsnList();
        probe.add(new FieldInsnNode(Opcodes.GETSTATIC, owner, array, "[B"));
        probe.add(new LdcInsnNode(slot));
        probe.add(new InsnNode(Opcodes.ICONST_1));
        probe.add(new InsnNode(Opcodes.BASTORE));
        method.instructions.insertBefore(start, probe);
    }
}
