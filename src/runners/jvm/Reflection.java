package tlafuzz;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Calls into a checker, which the worker is not compiled against. What it throws passes as is. */
final class Reflection {
    private Reflection() {}

    static Object get(Object owner, String getter) throws Throwable {
        return invoke(owner.getClass().getMethod(getter), owner);
    }

    static Object invoke(Method method, Object target, Object... arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
