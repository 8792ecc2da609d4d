// What the library can ask of the VM but rarely does: every kind of constant pool query, member
// searches by MemberName, and each way for java.lang.reflect.Array to fail.
// flags: --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/jdk.internal.reflect=ALL-UNNAMED

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

public class ReflectionInternals {
  static class Parent {
    long inherited;

    void overloaded() {}
  }

  static class Sample extends Parent {
    static double number = 2.5;
    Object[] others = {100_000, 1L << 40, 1.5f, "text"};

    void overloaded(List<?> list) { list.clear(); }
  }

  interface Probe {
    Object run() throws Throwable;
  }

  public static void main(String[] args) throws Throwable {
    constantPool();
    memberSearch();
    arrays();
  }

  static void constantPool() throws Throwable {
    // HotSpot crashes on the strings of a class that is not linked, hence the instance.
    Object pool = call(Class.class, new Sample().getClass(), "getConstantPool");
    String[] queries = {"ClassAt", "ClassRefIndexAt", "MethodAt", "FieldAt", "MemberRefInfoAt",
        "NameAndTypeRefInfoAt", "IntAt", "LongAt", "FloatAt", "DoubleAt", "StringAt", "UTF8At"};
    int size = (int) call(pool.getClass(), pool, "getSize");
    for (int index = 0; index <= size; index++) {
      StringBuilder answers = new StringBuilder();
      for (String query : queries) {
        try {
          Object answer = call(pool.getClass(), pool, "get" + query, index);
          answers.append(" " + query + "=" + Arrays.deepToString(new Object[] {answer}));
        } catch (IllegalArgumentException wrongKind) {
          answers.append(" -");
        }
      }
      int at = index;
      probe("entry " + index, () -> call(pool.getClass(), pool, "getTagAt", at) + answers.toString());
    }
  }

  static void memberSearch() throws Throwable {
    Object factory = call(Class.forName("java.lang.invoke.MemberName"), null, "getFactory");
    int methods = 0x10000, constructors = 0x20000, fields = 0x40000;
    for (int kinds : new int[] {methods, constructors, fields, methods | fields}) {
      List<?> found = (List<?>) call(factory.getClass(), factory, "getMembers", Sample.class, null, null, kinds, null);
      probe("members " + kinds, () -> found.stream().map(m -> ((Member) m).getName()).sorted().toList());
    }
    // More than fit in the library's first buffer.
    probe("overloads", () -> ((List<?>) call(factory.getClass(), factory, "getMembers", String.class, "valueOf", null, methods, null)).size());
  }

  static void arrays() {
    probe("get beyond", () -> Array.get(new int[1], 1));
    probe("get of no array", () -> Array.get("", 0));
    probe("get widened", () -> Array.getDouble(new byte[] {-2}, 0));
    probe("get narrowed", () -> Array.getInt(new long[1], 0));
    probe("get unboxed", () -> Array.getInt(new Integer[] {1}, 0));
    probe("set widened", () -> set(new long[1], 'a'));
    probe("set null", () -> set(new int[1], null));
    probe("set no box", () -> set(new int[1], ""));
    probe("set wrong class", () -> set(new String[1], 1));
    probe("set primitive", () -> {
      float[] floats = new float[1];
      Array.setShort(floats, 0, (short) -3);
      return floats[0];
    });
    probe("new void", () -> Array.newInstance(void.class, 1));
    probe("new negative", () -> Array.newInstance(int.class, 0, -2));
    probe("new without dimensions", () -> Array.newInstance(int.class));
    probe("new too deep", () -> Array.newInstance(int[].class, new int[255]));
  }

  static Object set(Object array, Object element) {
    Array.set(array, 0, element);
    return Array.get(array, 0);
  }

  static Object call(Class<?> holder, Object receiver, String name, Object... arguments) throws Throwable {
    Method method = Arrays.stream(holder.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny().get();
    method.setAccessible(true);
    try {
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static void probe(String label, Probe body) {
    try {
      System.out.println(label + ": " + body.run());
    } catch (Throwable t) {
      System.out.println(label + ": " + t);
    }
  }
}
