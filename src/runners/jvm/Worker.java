package tlafuzz;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * Keeps a checker in one JVM. Each line of stdin is a command line, its words divided by tabs.
 * Words like -Dname=value at its start are system properties for that run alone. The
 * checker's output goes to the file "output", and a line on stdout gives its exit status and
 * whether this JVM has leaked enough to be replaced.
 */
public final class Worker {
    private static final int MAX_OUTPUT = 16 << 20;
    private static final int MAX_THREADS = 400;

    interface Checker {
        /** The version, then any options that only some versions have, divided by tabs. */
        String describe() throws Exception;

        /** Those that it cannot do without, each after the ones that it uses. */
        List<String> standardModules();

        int run(String[] arguments) throws Exception;

        default boolean hasLeaked() throws Exception {
            return false;
        }
    }

    private static final class Capture extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, Math.min(length, Math.max(0, MAX_OUTPUT - count)));
        }

        @Override
        public synchronized void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }
    }

    private Worker() {}

    private static void describe(Checker checker, boolean inspect, PrintStream replies)
        throws Exception {
        String description = null;
        Throwable failure = null;
        try {
            description = checker.describe();
        } catch (ClassNotFoundException anotherProgram) {
            throw anotherProgram;
        } catch (ReflectiveOperationException | LinkageError broken) {
            failure = broken;
        }
        String damage =
            inspect ? JarCheck.damage(Paths.get("checker.jar"), checker.standardModules()) : null;
        if (damage != null || failure != null) {
            replies.println(damage != null ? "damaged: " + damage : failure);
            System.exit(1);
        }
        replies.println("\n@tlafuzz " + description);
    }

    private static int run(Checker checker, String[] words) throws Exception {
        Properties before = (Properties) System.getProperties().clone();
        int first = 0;
        for (; first < words.length && words[first].matches("-D[^=]+=.*"); first++) {
            String[] property = words[first].substring(2).split("=", 2);
            System.setProperty(property[0], property[1]);
        }
        try {
            return checker.run(Arrays.copyOfRange(words, first, words.length));
        } finally {
            System.setProperties(before);
        }
    }

    /**
     * Worker describe|identify|serve tlc|apalache. To identify is to describe a jar known to be
     * whole.
     */
    public static void main(String[] arguments) throws Exception {
        PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true);
        Checker checker = arguments[1].equals("tlc") ? new Tlc() : new Apalache();
        if (!arguments[0].equals("serve")) {
            describe(checker, arguments[0].equals("describe"), replies);
            return;
        }
        Capture capture = new Capture();
        PrintStream captured = new PrintStream(capture, true, StandardCharsets.UTF_8);
        System.setOut(captured);
        System.setErr(captured);
        BufferedReader requests =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            capture.reset();
            int status = 1;
            boolean spoilt = false;
            try {
                status = run(checker, line.split("\t"));
            } catch (Throwable thrown) {
                thrown.printStackTrace(captured);
                spoilt = true;
            }
            Coverage.publish();
            Focus.publish();
            Files.write(Paths.get("output"), capture.toByteArray());
            spoilt |= Thread.activeCount() > MAX_THREADS || checker.hasLeaked();
            replies.println("\n@tlafuzz " + status + (spoilt ? " retire" : ""));
        }
        System.exit(0);
    }
}
