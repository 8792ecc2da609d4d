import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.reflect.Modifier;
import java.util.Arrays;

class NativeHolders {
  /** The classes of java.base that declare native methods, uninitialised. */
  static Object[] list() throws IOException {
    try (ModuleReader reader = ModuleFinder.ofSystem().find("java.base").orElseThrow().open()) {
      return reader.list()
          .filter(name -> name.endsWith(".class") && name.contains("/"))
          .map(name -> Class.forName(Object.class.getModule(), name.replaceAll("[.]class$", "").replace('/', '.')))
          .filter(cls -> Arrays.stream(cls.getDeclaredMethods()).anyMatch(m -> Modifier.isNative(m.getModifiers())))
          .toArray();
    }
  }
}
