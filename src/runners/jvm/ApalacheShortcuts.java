package tlafuzz;

import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Like Shortcuts, for the calls that only Apalache makes. */
public final class ApalacheShortcuts {
    private static final String SELF = "tlafuzz/ApalacheShortcuts";
    private static final String ROOT = "at/forsyte/apalache/";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String TEXT = "(Ljava/lang/String;)";

    /** Each call has one argument, and the method that replaces it takes the receiver as well. */
    private static final Map<String, String> REPLACED = Map.ofEntries(
        Map.entry(ROOT + "tla/types/parser/DefaultType1Parser$.parseType" + TEXT, "parseType"),
        Map.entry(ROOT + "tla/types/parser/Type1Parser.parseType" + TEXT, "parseType"),
        Map.entry(ROOT + "io/annotations/AnnotationParser$.parse" + TEXT, "parseAnnotation"),
        Map.entry(ROOT + "io/annotations/parser/CommentPreprocessor.apply" + TEXT, "readComment"),
        Map.entry(ROOT + "tla/imp/ModuleTranslator.translate(Ltla2sany/semantic/ModuleNode;)",
            "translate"),
        Map.entry(ROOT + "tla/lir/transformations/standard/DeclarationSorter.apply(L" + ROOT
                + "tla/lir/TlaModule;)",
            "sort"));

    /** These two are right for one caller only. */
    private static final Map<String, String> CALLERS = Map.of("translate",
        ROOT + "tla/imp/SanyImporter", "sort", ROOT + "tla/passes/imp/SanyParserPassImpl");

    private ApalacheShortcuts() {}

    static void install(String owner, MethodNode method) {
        if (!owner.startsWith(ROOT)) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (!(instruction instanceof MethodInsnNode)
                || instruction.getOpcode() == Opcodes.INVOKESTATIC) {
                continue;
            }
            MethodInsnNode call = (MethodInsnNode) instruction;
            String target =
                call.owner + "." + call.name + call.desc.substring(0, call.desc.indexOf(')') + 1);
            String name = REPLACED.get(target);
            // A class's calls to itself are bridges, which would lead back here.
            if (name != null && !owner.equals(call.owner)
                && CALLERS.getOrDefault(name, owner).equals(owner)) {
                method.instructions.insert(call,
                    new TypeInsnNode(
                        Opcodes.CHECKCAST, Type.getReturnType(call.desc).getInternalName()));
                method.instructions.set(call,
                    new MethodInsnNode(
                        Opcodes.INVOKESTATIC, SELF, name, "(" + OBJECT + OBJECT + ")" + OBJECT));
            } else if (target.equals("com/microsoft/z3/Context.mkSolver()")) {
                method.instructions.insertBefore(call, new InsnNode(Opcodes.DUP));
                method.instructions.insertBefore(call,
                    new MethodInsnNode(
                        Opcodes.INVOKESTATIC, "tlafuzz/Leaks", "closeLater", "(" + OBJECT + ")V"));
            }
        }
    }

    public static Object parseType(Object parser, Object text) throws Throwable {
        return Memo.call(parser, "parseType", (String) text);
    }

    public static Object parseAnnotation(Object parser, Object text) throws Throwable {
        return Memo.call(parser, "parse", (String) text);
    }

    public static Object readComment(Object reader, Object text) throws Throwable {
        return Memo.call(reader, "apply", (String) text);
    }

    /** Every module is translated by itself, but only the root is used, and it has them all. */
    public static Object translate(Object translator, Object module) throws Throwable {
        return UnusedDefinitions.noteModule(module)
            ? null
            : Reflection.invoke(translator.getClass().getMethod("translate", module.getClass()),
                translator, module);
    }

    public static Object sort(Object sorter, Object module) throws Throwable {
        Class<?> type = Class.forName("at.forsyte.apalache.tla.lir.TlaModule");
        return UnusedDefinitions.removeFrom(
            Reflection.invoke(sorter.getClass().getMethod("apply", type), sorter, module));
    }
}
