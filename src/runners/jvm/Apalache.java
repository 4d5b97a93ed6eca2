package tlafuzz;

import java.io.IOException;
import java.util.List;

/** Apalache's own entry point for use as a library. */
final class Apalache implements Worker.Checker {
    @Override
    public String describe() throws ReflectiveOperationException {
        entry().getMethod("run", String[].class);
        return (String) Class.forName("apalache.BuildInfo").getMethod("version").invoke(null);
    }

    @Override
    public List<String> standardModules() {
        return List.of("Naturals", "Integers", "Sequences", "FiniteSets", "Apalache", "Variants");
    }

    private static Class<?> entry() throws ClassNotFoundException {
        return Class.forName(
            "at.forsyte.apalache.tla.Tool", false, Apalache.class.getClassLoader());
    }

    @Override
    public int run(String[] arguments) throws ReflectiveOperationException, IOException {
        UnusedDefinitions.nextRun(arguments);
        try {
            return (Integer) entry()
                .getMethod("run", String[].class)
                .invoke(null, (Object) arguments);
        } finally {
            Leaks.release();
        }
    }

    @Override
    public boolean hasLeaked() throws IOException {
        return Leaks.persist();
    }
}
