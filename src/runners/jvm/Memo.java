package tlafuzz;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Remembers what a pure function of a text gave, and the edges that it took, so that a run's
 * coverage does not depend on the runs before it.
 */
final class Memo {
    private static final int MAX_ENTRIES = 4096;
    private static final Map<List<String>, Memo> KNOWN = new HashMap<>();

    private Object result;
    private int[] edges;

    private Memo() {}

    /** A call that throws is made again the next time. */
    static Object call(Object owner, String method, String text) throws Throwable {
        List<String> key = List.of(owner.getClass().getName(), method, text);
        Memo memo = KNOWN.get(key);
        if (memo == null) {
            memo = new Memo();
            Coverage.startRecording();
            try {
                memo.result = Reflection.invoke(
                    owner.getClass().getMethod(method, String.class), owner, text);
            } finally {
                memo.edges = Coverage.stopRecording();
                Coverage.replay(memo.edges);
            }
            if (KNOWN.size() >= MAX_ENTRIES) {
                KNOWN.clear();
            }
            KNOWN.put(key, memo);
        }
        Coverage.replay(memo.edges);
        return memo.result;
    }
}
