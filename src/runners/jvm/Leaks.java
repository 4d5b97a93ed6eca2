package tlafuzz;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Gives back the memory that a run of Apalache leaves taken. */
public final class Leaks {
    private static final long MAX_IDLE_HEAP = 256L << 20;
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
}
