package tlafuzz;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;

/** Gives back the memory that a run of Apalache leaves taken. */
public final class Leaks {
    /** A heap never shrinks below the size that it started with. */
    private static final long MAX_IDLE_HEAP =
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getInit() + (160L << 20);

    private static final long MAX_IDLE_KILOBYTES = 600L << 10;
    private static final List<Object> CONTEXTS = new ArrayList<>();

    private Leaks() {}

    /** Apalache does not close Z3's context if the search throws, and no collector frees it. */
    public static void closeLater(Object context) {
        CONTEXTS.add(context);
    }

    static void release() throws ReflectiveOperationException {
        for (Object context : CONTEXTS) {
            Field address = context.getClass().getDeclaredField("m_ctx");
            address.setAccessible(true);
            if (address.getLong(context) != 0) {
                context.getClass().getMethod("close").invoke(context);
            }
        }
        CONTEXTS.clear();
        // The heap that one large input needed shrinks only in a full collection.
        if (Runtime.getRuntime().totalMemory() > MAX_IDLE_HEAP) {
            System.gc();
        }
    }

    /** Whether so much stays taken that only a new JVM helps. */
    static boolean persist() throws IOException {
        if (Runtime.getRuntime().totalMemory() > MAX_IDLE_HEAP) {
            return true;
        }
        if (residentKilobytes() > MAX_IDLE_KILOBYTES) {
            trimNativeHeap();
            return residentKilobytes() > MAX_IDLE_KILOBYTES;
        }
        return false;
    }

    /** malloc keeps what Z3 has freed. */
    private static void trimNativeHeap() {
        try {
            ManagementFactory.getPlatformMBeanServer().invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), "systemTrimNativeHeap",
                null, null);
        } catch (JMException unsupported) {
            // The worker is then replaced.
        }
    }

    private static long residentKilobytes() throws IOException {
        for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
            if (line.startsWith("RssAnon:")) {
                return Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        return 0;
    }
}
