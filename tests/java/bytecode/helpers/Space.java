import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Defines assembled classes on demand. */
final class Space extends ClassLoader {
  final Map<String, Asm> classes = new HashMap<>();

  Space(Asm... all) {
    for (Asm a : all) classes.put(a.name.replace('/', '.'), a);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
    return define(name, classes.get(name).bytes());
  }

  Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

  Object call(String owner, String method, Object... arguments) throws Throwable {
    for (Method m : Class.forName(owner, true, this).getDeclaredMethods()) {
      if (!m.getName().equals(method)) continue;
      try {
        return m.invoke(null, arguments);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
    throw new NoSuchMethodException(method);
  }
}
