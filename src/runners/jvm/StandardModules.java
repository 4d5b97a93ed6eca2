package tlafuzz;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * The jar's own standard modules, less their comments. SANY parses them anew on every run, and
 * comments are most of their text.
 */
final class StandardModules {
    private static final String[] NAMES = {
        "Naturals", "Integers", "Sequences", "FiniteSets", "TLC", "Bags", "Randomization"};

    private StandardModules() {}

    /** Returns the folder that holds them. */
    static String unpack() throws IOException {
        Path folder = Files.createDirectories(Paths.get("standard").toAbsolutePath());
        for (String name : NAMES) {
            try (InputStream in = StandardModules.class.getResourceAsStream(
                     "/tla2sany/StandardModules/" + name + ".tla")) {
                if (in != null) {
                    String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                    Files.writeString(folder.resolve(name + ".tla"), withoutComments(text));
                }
            }
        }
        return folder + "/";
    }

    private static String withoutComments(String text) {
        StringBuilder kept = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.startsWith("(*", i)) {
                depth++;
                kept.append("  ");
                i++;
            } else if (depth > 0 && text.startsWith("*)", i)) {
                depth--;
                kept.append("  ");
                i++;
            } else {
                // Columns stay, since bulleted lists depend on them.
                char c = text.charAt(i);
                kept.append(depth == 0 || c == '\n' ? c : ' ');
            }
        }
        return kept.toString().replaceAll("\\\\\\*.*", "").replaceAll("\\s*\n", "\n");
    }
}
