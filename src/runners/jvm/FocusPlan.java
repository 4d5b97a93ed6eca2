package tlafuzz;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lists the methods that --focus names: FocusPlan WORD,WORD JAR BASELINE [JAR BASELINE]..., where a
 * baseline may be empty. src/campaign/focus.h describes the lines.
 */
public final class FocusPlan {
    private static final String CHANGED = "changed";

    /**
     * A method's code, less what a mere recompilation moves: lines, constant pool, lambda names.
     */
    private static final class Code {
        /** Each block's instructions, without local variables' numbers and where jumps lead. */
        final List<String> blocks = new ArrayList<>();
        final List<List<Integer>> successors = new ArrayList<>();
        final String whole;

        Code(MethodNode method) {
            Set<AbstractInsnNode> starts = new HashSet<>(Blocks.starts(method));
            Map<LabelNode, Integer> blockOf = new HashMap<>();
            Map<LabelNode, Integer> placeOf = new HashMap<>();
            List<List<AbstractInsnNode>> parts = new ArrayList<>();
            int place = 0;
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LabelNode) {
                    blockOf.put((LabelNode) instruction, parts.size());
                    placeOf.put((LabelNode) instruction, place);
                } else if (starts.contains(instruction)) {
                    parts.add(new ArrayList<>());
                }
                // The call of its constructor, which follows, says as much as a NEW.
                if (instruction.getOpcode() >= 0 && instruction.getOpcode() != Opcodes.NEW) {
                    parts.get(parts.size() - 1).add(instruction);
                    place++;
                }
            }
            StringBuilder all =
                new StringBuilder().append(method.access & Opcodes.ACC_SYNCHRONIZED);
            for (List<AbstractInsnNode> part : parts) {
                StringBuilder text = new StringBuilder();
                List<Integer> next = new ArrayList<>();
                for (AbstractInsnNode instruction : part) {
                    text.append(instruction.getOpcode()).append(' ').append(operands(instruction));
                    text.append('\n');
                    all.append(variable(instruction)).append(' ');
                    for (LabelNode target : targets(instruction)) {
                        next.add(blockOf.get(target));
                    }
                    if (instruction instanceof JumpInsnNode
                        && instruction.getOpcode() != Opcodes.GOTO) {
                        next.add(blocks.size() + 1);
                    }
                }
                blocks.add(text.toString());
                successors.add(next);
                all.append(text).append(next);
            }
            for (TryCatchBlockNode handler : method.tryCatchBlocks) {
                all.append(Arrays.asList(handler.type, placeOf.get(handler.start),
                    placeOf.get(handler.end), placeOf.get(handler.handler)));
            }
            whole = all.toString();
        }
    }

    private FocusPlan() {}

    private static String withoutLambdaNumbers(String text) {
        return text.contains("lambda$") ? text.replaceAll("(lambda\\$\\w+\\$)\\d+", "$1") : text;
    }

    private static String operands(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            return call.owner + call.name + call.desc;
        } else if (instruction instanceof FieldInsnNode) {
            FieldInsnNode field = (FieldInsnNode) instruction;
            return field.owner + field.name + field.desc;
        } else if (instruction instanceof InvokeDynamicInsnNode) {
            InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) instruction;
            return withoutLambdaNumbers(call.name + call.desc + Arrays.toString(call.bsmArgs));
        } else if (instruction instanceof LdcInsnNode) {
            return ((LdcInsnNode) instruction).cst.toString();
        } else if (instruction instanceof IntInsnNode) {
            return Integer.toString(((IntInsnNode) instruction).operand);
        } else if (instruction instanceof IincInsnNode) {
            return Integer.toString(((IincInsnNode) instruction).incr);
        } else if (instruction instanceof TypeInsnNode) {
            return ((TypeInsnNode) instruction).desc;
        } else if (instruction instanceof MultiANewArrayInsnNode) {
            return ((MultiANewArrayInsnNode) instruction).desc;
        } else if (instruction instanceof LookupSwitchInsnNode) {
            return ((LookupSwitchInsnNode) instruction).keys.toString();
        } else if (instruction instanceof TableSwitchInsnNode) {
            return Integer.toString(((TableSwitchInsnNode) instruction).min);
        }
        return "";
    }

    private static int variable(AbstractInsnNode instruction) {
        if (instruction instanceof VarInsnNode) {
            return ((VarInsnNode) instruction).var;
        }
        return instruction instanceof IincInsnNode ? ((IincInsnNode) instruction).var : -1;
    }

    private static List<LabelNode> targets(AbstractInsnNode instruction) {
        List<LabelNode> targets = new ArrayList<>();
        if (instruction instanceof JumpInsnNode) {
            targets.add(((JumpInsnNode) instruction).label);
        } else if (instruction instanceof LookupSwitchInsnNode) {
            targets.addAll(((LookupSwitchInsnNode) instruction).labels);
            targets.add(((LookupSwitchInsnNode) instruction).dflt);
        } else if (instruction instanceof TableSwitchInsnNode) {
            targets.addAll(((TableSwitchInsnNode) instruction).labels);
            targets.add(((TableSwitchInsnNode) instruction).dflt);
        }
        return targets;
    }

    /** '!' for a changed block, '+' for one that such a block branches to, and '.' for the rest. */
    private static String marks(Code code, Code old) {
        List<String> before = old == null ? List.of() : old.blocks;
        int count = code.blocks.size();
        int common = Math.min(count, before.size());
        int head = 0;
        int tail = 0;
        while (head < common && code.blocks.get(head).equals(before.get(head))) {
            head++;
        }
        while (head + tail < common
            && code.blocks.get(count - 1 - tail).equals(before.get(before.size() - 1 - tail))) {
            tail++;
        }
        List<String> unmatched = new ArrayList<>(before.subList(head, before.size() - tail));
        char[] marks = ".".repeat(count).toCharArray();
        for (int i = head; i < count - tail; i++) {
            marks[i] = unmatched.remove(code.blocks.get(i)) ? '.' : '!';
        }
        for (int i = 0; i < count; i++) {
            for (int next : code.successors.get(i)) {
                if (marks[i] == '!' && next < count && marks[next] == '.') {
                    marks[next] = '+';
                }
            }
        }
        return new String(marks);
    }

    private static String simpleName(Type type) {
        return type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1);
    }

    private static String title(String owner, MethodNode method) {
        return owner.replace('/', '.') + "." + method.name
            + Arrays.stream(Type.getArgumentTypes(method.desc))
                  .map(FocusPlan::simpleName)
                  .collect(Collectors.joining(", ", "(", ")"));
    }

    private static byte[] contents(ZipFile jar, ZipEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            return in.readAllBytes();
        }
    }

    /**
     * A class with those nested in it, a class by its simple name, or a package with those below.
     */
    private static boolean names(String word, String className) {
        String wanted = word.replace('.', '/').replaceFirst("/\\*?$", "");
        String simple = className.substring(className.lastIndexOf('/') + 1);
        return (className + "$").startsWith(wanted + "$") || className.startsWith(wanted + "/")
            || (simple + "$").startsWith(wanted + "$");
    }

    /** The code of each method, under a name that the lambdas of one method share. */
    private static Map<String, List<Code>> methodsOf(byte[] file) {
        Map<String, List<Code>> methods = new HashMap<>();
        for (MethodNode method : ClassFiles.read(file).methods) {
            methods.computeIfAbsent(key(method), absent -> new ArrayList<>()).add(new Code(method));
        }
        return methods;
    }

    private static String key(MethodNode method) {
        return withoutLambdaNumbers(method.name) + method.desc;
    }

    /** `earlier` is null unless changes are asked for. */
    private static void listClass(
        byte[] file, boolean named, Map<String, List<Code>> earlier, Set<String> lines) {
        ClassNode type = ClassFiles.read(file);
        for (MethodNode method : type.methods) {
            Code code = new Code(method);
            List<Code> old =
                earlier == null ? List.of(code) : earlier.getOrDefault(key(method), List.of());
            boolean changed = old.stream().noneMatch(other -> other.whole.equals(code.whole));
            if ((named || changed) && !code.blocks.isEmpty()) {
                lines.add(String.join("\t", Long.toString(Focus.checksum(file)), type.name,
                    method.name + method.desc, title(type.name, method),
                    marks(code,
                        !changed            ? code
                            : old.isEmpty() ? null
                                            : old.get(0))));
            }
        }
    }

    private static void listJar(ZipFile jar, ZipFile baseline, List<String> words, Set<String> used,
        Set<String> lines) throws IOException {
        for (ZipEntry entry : Collections.list(jar.entries())) {
            String file = entry.getName();
            if (!file.endsWith(".class") || file.startsWith("META-INF/")) {
                continue;
            }
            boolean named = false;
            for (String word : words) {
                if (!word.equals(CHANGED)
                    && names(word, file.substring(0, file.lastIndexOf('.')))) {
                    used.add(word);
                    named = true;
                }
            }
            ZipEntry old = baseline == null ? entry : baseline.getEntry(file);
            if (old == null) {
                listClass(contents(jar, entry), named, Map.of(), lines);
            } else if (old.getCrc() != entry.getCrc()) {
                listClass(contents(jar, entry), named, methodsOf(contents(baseline, old)), lines);
            } else if (named) {
                listClass(contents(jar, entry), true, null, lines);
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        List<String> words = new ArrayList<>();
        for (String word : arguments[0].split(",", -1)) {
            words.add(word.strip());
        }
        Set<String> used = new HashSet<>();
        Set<String> lines = new java.util.LinkedHashSet<>();
        for (int i = 1; i < arguments.length; i += 2) {
            boolean compares = words.contains(CHANGED) && !arguments[i + 1].isEmpty();
            try (ZipFile jar = new ZipFile(arguments[i]);
                 ZipFile baseline = compares ? new ZipFile(arguments[i + 1]) : null) {
                listJar(jar, baseline, words, used, lines);
            }
            if (compares) {
                used.add(CHANGED);
            }
        }
        for (String word : words) {
            if (!used.contains(word)) {
                System.out.println(word.equals(CHANGED)
                        ? "'changed' needs --baseline OLD.jar to compare with"
                        : "no checker in use has a class or package '" + word + "'");
                System.exit(1);
            }
        }
        System.out.println(String.join("\n", lines) + "\n@tlafuzz planned");
    }
}
