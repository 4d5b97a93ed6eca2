package tlafuzz;

import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One byte per edge: whether the run took it. Counts would vary with the number of states, and
 * fill the corpus with inputs that are merely larger.
 */
public final class Coverage {
    /** Must equal EDGE_SLOTS in runner.h. */
    static final int SLOTS = 1 << 17;

    private static final byte[] RUN = new byte[SLOTS];
    private static final byte[] DISCARDED = new byte[SLOTS];
    private static final byte[] RECORDED = new byte[SLOTS];
    private static byte[] kept = RUN;
    private static MappedByteBuffer shared;
    private static int initialisers;

    /** Where instrumented code writes. */
    public static byte[] edges = RUN;

    private Coverage() {}

    /** A class is initialised once per JVM, so what that runs says nothing about an input. */
    public static synchronized void enterInitialiser() {
        initialisers++;
        edges = DISCARDED;
    }

    public static synchronized void leaveInitialiser() {
        edges = --initialisers > 0 ? DISCARDED : kept;
    }

    /** Until stopRecording, edges are set aside and do not count for the run. */
    static synchronized void startRecording() {
        kept = RECORDED;
        edges = initialisers > 0 ? DISCARDED : kept;
    }

    static synchronized int[] stopRecording() {
        kept = RUN;
        edges = initialisers > 0 ? DISCARDED : kept;
        IntStream.Builder slots = IntStream.builder();
        for (int slot = 0; slot < SLOTS; slot++) {
            if (RECORDED[slot] != 0) {
                RECORDED[slot] = 0;
                slots.add(slot);
            }
        }
        return slots.build().toArray();
    }

    static void replay(int[] slots) {
        for (int slot : slots) {
            edges[slot] = 1;
        }
    }

    static void share(String path) throws IOException {
        try (FileChannel file = FileChannel.open(
                 Paths.get(path), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            shared = file.map(FileChannel.MapMode.READ_WRITE, 0, SLOTS);
        }
    }

    static synchronized void publish() {
        if (shared != null) {
            shared.position(0);
            shared.put(RUN);
            Arrays.fill(RUN, (byte) 0);
        }
        initialisers = 0; // one that threw never left
        edges = RUN;
    }
}
