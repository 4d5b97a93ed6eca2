package tlafuzz;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Counts the runs that reach each block of the methods that FocusPlan listed. Edges share slots,
 * so they could not say for certain that a method was reached. src/campaign/focus.h has the files.
 */
public final class Focus {
    private static final Set<String> CLASSES = new HashSet<>();
    private static final Map<String, Integer> FIRST_BLOCKS = new HashMap<>();
    private static IntBuffer counts;

    /** Where instrumented code writes. */
    public static byte[] reached = new byte[0];

    private Focus() {}

    static void open(Path job) throws IOException {
        int blocks = 0;
        for (String line : Files.readAllLines(job.resolveSibling("plan"))) {
            String[] fields = line.split("\t");
            CLASSES.add(fields[1]);
            FIRST_BLOCKS.put(fields[0] + fields[1] + fields[2], blocks);
            blocks += fields[4].length();
        }
        reached = new byte[blocks];
        try (FileChannel file = FileChannel.open(
                 job.resolve("counts"), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            counts = file.map(FileChannel.MapMode.READ_WRITE, 0, (long) Integer.BYTES * blocks)
                         .order(ByteOrder.nativeOrder())
                         .asIntBuffer();
        }
    }

    static boolean includes(String className) {
        return CLASSES.contains(className);
    }

    /** Tells a class from its namesake in the baseline, or in another checker. */
    static long checksum(byte[] classFile) {
        CRC32 sum = new CRC32();
        sum.update(classFile);
        return sum.getValue();
    }

    static void mark(
        long checksum, String owner, MethodNode method, List<AbstractInsnNode> starts) {
        Integer first = FIRST_BLOCKS.get(checksum + owner + method.name + method.desc);
        for (int i = 0; first != null && i < starts.size(); i++) {
            Blocks.probe(method, starts.get(i), "tlafuzz/Focus", "reached", first + i);
        }
    }

    static void publish() {
        for (int i = 0; i < reached.length; i++) {
            if (reached[i] != 0) {
                counts.put(i, counts.get(i) + 1);
                reached[i] = 0;
            }
        }
    }
}
