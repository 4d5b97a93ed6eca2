package tlafuzz;

import static tlafuzz.Reflection.get;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes out of Apalache's module the definitions of its own libraries that nothing names. It would
 * type-check them all, and then drop them when it inlines.
 */
final class UnusedDefinitions {
    private static final String OVERRIDE = "OVERRIDE_";
    private static final Set<Object> LIBRARIES = Collections.newSetFromMap(new IdentityHashMap<>());

    /** SANY's last module, which is the root. */
    private static Object root;

    /** The command line and the configuration, which can name definitions. Null keeps them all. */
    private static String options;

    private UnusedDefinitions() {}

    static void nextRun(String[] arguments) throws IOException {
        LIBRARIES.clear();
        root = null;
        options = null;
        // Other commands write the module out, and noteModule looks in this folder only.
        if (!List.of("check", "simulate").contains(arguments[0])
            || arguments[arguments.length - 1].contains("/")) {
            return;
        }
        StringBuilder text = new StringBuilder(String.join(" ", arguments));
        for (String file : Paths.get(".").toFile().list()) {
            if (file.startsWith("__")) {
                return; // it may stand in for a rewired module
            } else if (file.endsWith(".cfg")) {
                text.append(
                    new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8));
            }
        }
        options = text.toString();
    }

    /** Returns whether this is one of the jar's modules. A user's may have any of their names. */
    static boolean noteModule(Object module) throws Throwable {
        String name = get(module, "getName").toString();
        boolean isLibrary = options != null && Shortcuts.LIBRARIES.contains(name)
            && !Files.exists(Paths.get(name + ".tla"));
        if (isLibrary) {
            LIBRARIES.add(module);
        }
        root = module;
        return isLibrary;
    }

    static Object removeFrom(Object module) throws Throwable {
        if (LIBRARIES.isEmpty() || !get(root, "getName").toString().equals(get(module, "name"))) {
            return module;
        }
        Set<String> removable = removableNames();
        List<Object> declarations = elements(get(module, "declarations"));
        Map<Object, Object> unused = new HashMap<>();
        Deque<Object> pending = new ArrayDeque<>();
        for (Object declaration : declarations) {
            Object name = get(declaration, "name");
            if (removable.contains(name)) {
                unused.put(name, declaration);
            } else {
                pending.add(declaration);
            }
        }
        keepNamed(pending, unused);
        Object kept =
            get(Class.forName("scala.collection.immutable.List$").getField("MODULE$").get(null),
                "newBuilder");
        Method add =
            Class.forName("scala.collection.mutable.Growable").getMethod("addOne", Object.class);
        for (Object declaration : declarations) {
            if (!unused.containsKey(get(declaration, "name"))) {
                add.invoke(kept, declaration);
            }
        }
        return module.getClass()
            .getConstructor(String.class, Class.forName("scala.collection.immutable.Seq"))
            .newInstance(get(module, "name"), get(kept, "result"));
    }

    private static Set<String> removableNames() throws Throwable {
        Set<String> names = new HashSet<>();
        for (Object definition : (Object[]) get(root, "getOpDefs")) {
            String name = get(definition, "getName").toString();
            if (LIBRARIES.contains(get(definition, "getOriginallyDefinedInModuleNode"))
                && !options.contains(name) && !hasTypeAlias(definition)) {
                names.add(name);
            }
        }
        return names;
    }

    /** An alias holds for the whole module, whichever definition carries it. */
    private static boolean hasTypeAlias(Object definition) throws Throwable {
        return get(get(definition, "getSource"), "getComment").toString().contains("@typeAlias");
    }

    /** Any string in a tree counts as a name, so this needs to know no kind of expression. */
    private static void keepNamed(Deque<Object> pending, Map<Object, Object> unused)
        throws ReflectiveOperationException {
        Class<?> collection = Class.forName("scala.collection.Iterable");
        Class<?> product = Class.forName("scala.Product");
        Method arity = product.getMethod("productArity");
        Method field = product.getMethod("productElement", int.class);
        while (!pending.isEmpty()) {
            Object node = pending.pop();
            if (node instanceof String) {
                Object named = unused.remove(((String) node).replace(OVERRIDE, ""));
                if (named != null) {
                    pending.add(named);
                }
            } else if (collection.isInstance(node)) {
                pending.addAll(elements(node));
            } else if (product.isInstance(node)) {
                for (int i = (Integer) arity.invoke(node); i-- > 0;) {
                    Object child = field.invoke(node, i);
                    if (child != null) {
                        pending.add(child);
                    }
                }
            }
        }
    }

    private static List<Object> elements(Object collection) throws ReflectiveOperationException {
        Object view = Class.forName("scala.jdk.javaapi.CollectionConverters")
                          .getMethod("asJava", Class.forName("scala.collection.Iterable"))
                          .invoke(null, collection);
        List<Object> elements = new ArrayList<>();
        ((Iterable<?>) view).forEach(elements::add);
        return elements;
    }
}
