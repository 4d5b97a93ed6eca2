package tlafuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the damage in a jar that would otherwise pass for a bug of its checker. */
final class JarCheck {
    private static final String MODULES = "tla2sany/StandardModules/";
    private static final int CLASS_MAGIC = 0xcafebabe;

    /** ASM passes over the code of a method that nobody visits. */
    private static final ClassVisitor READ_ALL = new ClassVisitor(Opcodes.ASM7) {
        @Override
        public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
            return new MethodVisitor(Opcodes.ASM7) {};
        }
    };

    private JarCheck() {}

    /** "ENTRY: cause" for the first that is damaged, or null. */
    static String damage(Path file, List<String> modules)
        throws IOException, ReflectiveOperationException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            String damage = Collections.list(jar.entries())
                                .parallelStream()
                                .map(entry -> damageOf(jar, entry))
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null);
            for (String module : modules) {
                if (damage == null && jar.getEntry(MODULES + module + ".tla") == null) {
                    damage = MODULES + module + ".tla: it is missing";
                }
            }
            return damage != null ? damage : unparsedModule(jar, modules);
        }
    }

    private static String damageOf(ZipFile jar, ZipEntry entry) {
        String name = entry.getName();
        if (!name.endsWith(".class") && !name.endsWith(".tla")) {
            return null;
        }
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] contents = in.readAllBytes();
            CRC32 sum = new CRC32();
            sum.update(contents);
            if (sum.getValue() != entry.getCrc()) {
                return name + ": its CRC does not match";
            }
            return name.endsWith(".tla") || isClass(name, contents)
                ? null
                : name + ": it cannot be read as that class";
        } catch (IOException unreadable) {
            return name + ": " + unreadable.getMessage();
        }
    }

    private static boolean isClass(String name, byte[] contents) {
        try {
            ClassReader reader = ClassFiles.reader(contents);
            // The libraries' code would take seconds.
            reader.accept(READ_ALL,
                ClassReader.SKIP_DEBUG | (Agent.watches(name) ? 0 : ClassReader.SKIP_CODE));
            return ByteBuffer.wrap(contents).getInt() == CLASS_MAGIC
                && name.endsWith(reader.getClassName() + ".class");
        } catch (RuntimeException malformed) {
            return false;
        }
    }

    /** Each module comes after those that it uses, so the first to fail is the damaged one. */
    private static String unparsedModule(ZipFile jar, List<String> modules)
        throws IOException, ReflectiveOperationException {
        Path folder = Files.createTempDirectory(Paths.get("").toAbsolutePath(), "modules");
        for (String module : modules) {
            try (InputStream in = jar.getInputStream(jar.getEntry(MODULES + module + ".tla"))) {
                Files.copy(in, folder.resolve(module + ".tla"));
            }
        }
        // SANY unpacks and deletes files there, and the usual place is shared.
        System.setProperty("java.io.tmpdir", folder.toString());
        if (parses(folder, modules)) {
            return null;
        }
        for (String module : modules) {
            if (!parses(folder, List.of(module))) {
                return MODULES + module + ".tla: it does not parse";
            }
        }
        return MODULES + ": its modules do not parse together";
    }

    private static boolean parses(Path folder, List<String> modules)
        throws IOException, ReflectiveOperationException {
        Files.writeString(folder.resolve("Probe.tla"),
            "---- MODULE Probe ----\nEXTENDS " + String.join(", ", modules) + "\n====\n");
        Object resolver = Class.forName("util.SimpleFilenameToStream")
                              .getConstructor(String[].class)
                              .newInstance((Object) new String[] {folder + "/"});
        Class<?> specification = Class.forName("tla2sany.modanalyzer.SpecObj");
        Object probe =
            specification.getConstructor(String.class, Class.forName("util.FilenameToStream"))
                .newInstance("Probe", resolver);
        PrintStream ignored =
            new PrintStream(new ByteArrayOutputStream(), true, StandardCharsets.UTF_8);
        Tlc.set("util.ToolIO", "out", ignored);
        Tlc.set("util.ToolIO", "err", ignored);
        try {
            Object status =
                Class.forName("tla2sany.drivers.SANY")
                    .getMethod("frontEndMain", specification, String.class, PrintStream.class)
                    .invoke(null, probe, "Probe", ignored);
            return status.equals(0)
                && specification.getMethod("getErrorLevel").invoke(probe).equals(0);
        } catch (InvocationTargetException failed) {
            return false;
        } catch (NoSuchMethodException otherVersion) {
            return true; // a jar is not refused for what we cannot ask it
        }
    }
}
