package tlafuzz;

/** Apalache's own entry point for use as a library. */
final class Apalache implements Worker.Checker {
    @Override
    public String describe() throws ReflectiveOperationException {
        tool().getMethod("run", String[].class);
        return (String) Class.forName("apalache.BuildInfo").getMethod("version").invoke(null);
    }

    @Override
    public int run(String[] arguments) throws ReflectiveOperationException {
        return (Integer) tool().getMethod("run", String[].class).invoke(null, (Object) arguments);
    }

    private static Class<?> tool() throws ClassNotFoundException {
        return Class.forName(
            "at.forsyte.apalache.tla.Tool", false, Apalache.class.getClassLoader());
    }
}
