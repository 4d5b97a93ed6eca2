package tlafuzz;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * TLC reads some options into constants when its classes load. A resident one reads them from here
 * instead, so that each run has its own.
 */
public final class Switches {
    private static final Map<String, String> REPLACED = Map.of("coverage", "coverage",
        "variableCoverage", "coverage", "ActionCoverage", "coverage", "PROBABILISTIC", "generate");

    public static boolean coverage;
    public static boolean generate;

    private Switches() {}

    static void set(List<String> arguments) {
        coverage = arguments.contains("-coverage");
        generate = arguments.contains("-generate");
    }

    static void install(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() != Opcodes.GETSTATIC) {
                continue;
            }
            FieldInsnNode field = (FieldInsnNode) instruction;
            if (field.owner.startsWith("tlc2/") && field.desc.equals("Z")
                && REPLACED.containsKey(field.name)) {
                field.owner = "tlafuzz/Switches";
                field.name = REPLACED.get(field.name);
            }
        }
    }
}
