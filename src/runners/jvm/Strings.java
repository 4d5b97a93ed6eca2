package tlafuzz;

import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/**
 * Gives each run of TLC the interned strings of a new JVM. TLC orders strings, record fields and
 * model values by when it first met them, which decides CHOOSE and every enumeration. A new table
 * will not do alone, since static fields keep strings and compare them by identity. So each run's
 * table asks us for its strings, as a distributed TLC asks its server, and gets any old object
 * again under a new number.
 */
final class Strings {
    /** Numbers from here are for strings that a static field keeps and this run has not met. */
    private static final int DORMANT = 1 << 30;

    private static final class Known extends WeakReference<Object> {
        final int dormantNumber;

        Known(Object string, int dormantNumber) {
            super(string);
            this.dormantNumber = dormantNumber;
        }
    }

    private final Field table = Tlc.find("util.UniqueString", "internTbl");
    private final Field number = Tlc.find("util.UniqueString", "tok");
    private final Field slot = Tlc.find("util.UniqueString", "loc");
    private final Constructor<?> newString =
        table.getDeclaringClass().getDeclaredConstructor(String.class, int.class);
    private final Constructor<?> newTable = table.getType().getConstructor(int.class);
    private final Method put = table.getType().getMethod("put", String.class);
    private final Field source = Tlc.find("util.InternTable", "internSource");
    private final Object hook = Proxy.newProxyInstance(Strings.class.getClassLoader(),
        new Class<?>[] {source.getType()}, (proxy, method, text) -> supply((String) text[0]));

    /** Each key is the text inside its own value, so an entry lasts as long as that is in use. */
    private final Map<String, Known> known = new WeakHashMap<>();
    private final Map<String, Object> current = new HashMap<>();
    /** Those whose numbers never change: what TLC interns before it reads a module. */
    private final Map<String, Integer> fixed = new HashMap<>();
    private boolean hasReadModule;
    private boolean hasFixedOperators;
    private int lastNumber;
    private List<String> recording;
    private int created;

    Strings() throws ReflectiveOperationException {
        newString.setAccessible(true);
        useEmptyTable();
    }

    void nextRun() throws ReflectiveOperationException {
        if (!hasFixedOperators) {
            fixOperators();
        }
        for (Map.Entry<String, Object> entry : current.entrySet()) {
            number.setInt(entry.getValue(), known.get(entry.getKey()).dormantNumber);
            // Its place among the last module's variables or definitions.
            slot.setInt(entry.getValue(), -1);
        }
        current.clear();
        Tlc.set("util.UniqueString", "varCount", 0);
        useEmptyTable();
        lastNumber = Collections.max(fixed.values());
        replay(List.copyOf(fixed.keySet()));
    }

    /** TLC keeps their codes in a table, by their numbers. */
    private void fixOperators() throws ReflectiveOperationException {
        Method code =
            Class.forName("tlc2.tool.BuiltInOPs").getMethod("getOpCode", table.getDeclaringClass());
        for (Map.Entry<String, Object> entry : current.entrySet()) {
            if (!code.invoke(null, entry.getValue()).equals(0)) {
                fixed.put(entry.getKey(), number.getInt(entry.getValue()));
            }
        }
        hasFixedOperators = true;
    }

    /** Starts to list every string that is interned, even one that this run has met already. */
    void startRecording() throws ReflectiveOperationException {
        recording = new ArrayList<>();
        useEmptyTable();
    }

    List<String> stopRecording() throws ReflectiveOperationException {
        List<String> recorded = recording;
        recording = null;
        replay(List.copyOf(current.keySet()));
        return recorded;
    }

    void replay(List<String> texts) throws ReflectiveOperationException {
        Object into = table.get(null);
        for (String text : texts) {
            put.invoke(into, text);
        }
    }

    private void useEmptyTable() throws ReflectiveOperationException {
        Object empty = newTable.newInstance(2048);
        source.set(empty, hook);
        table.set(null, empty);
    }

    private synchronized Object supply(String text) throws ReflectiveOperationException {
        if (recording != null) {
            recording.add(text);
        }
        Object string = current.get(text);
        if (string != null) {
            return string;
        }
        Known earlier = known.get(text);
        string = earlier == null ? null : earlier.get();
        if (string == null) {
            string = newString.newInstance(text, 0);
            known.remove(text);
            known.put(text, new Known(string, DORMANT + created++));
        }
        current.put(text, string);
        number.setInt(string, fixed.containsKey(text) ? fixed.get(text) : ++lastNumber);
        if (!hasReadModule) {
            fixIfEarly(text, number.getInt(string));
        }
        return string;
    }

    private void fixIfEarly(String text, int itsNumber) {
        Set<String> callers = StackWalker.getInstance().walk(frames
            -> frames.map(StackWalker.StackFrame::getMethodName).collect(Collectors.toSet()));
        boolean initialising = callers.contains("<clinit>");
        hasReadModule = !initialising && callers.contains("CompilationUnit");
        // The configuration is read first, and its model values belong to one run.
        if (initialising || !(hasReadModule || callers.contains("parseValue"))) {
            fixed.put(text, itsNumber);
        }
    }
}
