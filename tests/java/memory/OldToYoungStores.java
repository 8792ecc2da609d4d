// flags: -Xmn1m
// Each way in which the library stores references keeps a young object alive that only an old one holds.

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.Arrays;

public class OldToYoungStores {
  // Too large for the young generation, so such an array and its copies are born old.
  static final int LENGTH = 300_000;
  static final int AT = 200_000;
  static final int RUN = 300;
  static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Long[].class);
  static Object garbage;

  /** Gives an old array that holds `young` in as many elements from AT on as its check expects. */
  interface Store {
    Long[] into(Long[] old, Long young) throws Exception;
  }

  static <T> T[] filled(T[] array, T value) {
    for (int i = 0; i < RUN; i++) array[i] = value;
    return array;
  }

  static void check(String name, int count, Store store) throws Exception {
    int lost = 0;
    // The first store links its call, and may take another path.
    for (long value = 1000; value < 1003; value++) {
      Long[] old = store.into(new Long[LENGTH], value);
      for (int i = 0; i < 3000; i++) garbage = new byte[1000];
      for (int i = AT; i < AT + count; i++) {
        if (!Long.valueOf(value).equals(old[i])) lost++;
      }
    }
    System.out.println(name + ": " + lost + " lost");
  }

  public static void main(String[] args) throws Exception {
    check("arraycopy", RUN, (old, young) -> {
      System.arraycopy(filled(new Long[RUN], young), 0, old, AT, RUN);
      return old;
    });
    check("arraycopy with checks", RUN, (old, young) -> {
      System.arraycopy(filled(new Object[RUN], young), 0, old, AT, RUN);
      return old;
    });
    check("arraycopy up to a bad element", RUN, (old, young) -> {
      Object[] source = filled(new Object[RUN + 1], young);
      source[RUN] = "no Long";
      try {
        System.arraycopy(source, 0, old, AT, RUN + 1);
        throw new AssertionError();
      } catch (ArrayStoreException expected) {
        return old;
      }
    });
    check("arraycopy within an array", RUN, (old, young) -> {
      System.arraycopy(filled(old, young), 0, old, AT, RUN);
      return old;
    });
    check("fill", RUN, (old, young) -> {
      Arrays.fill(old, AT, AT + RUN, young);
      return old;
    });
    check("clone", 1, (old, young) -> {
      old[AT] = young;
      return old.clone();
    });
    check("copyOf", 1, (old, young) -> {
      old[AT] = young;
      return Arrays.copyOf(old, LENGTH + 1);
    });
    check("copyOfRange", 1, (old, young) -> {
      old[AT + 1] = young;
      return Arrays.copyOfRange(old, 1, LENGTH);
    });
    check("Array.set", 1, (old, young) -> {
      Array.set(old, AT, young);
      return old;
    });
    check("getAndSet", 1, (old, young) -> ELEMENT.getAndSet(old, AT, young) == null ? old : null);
    check("compareAndExchange", 1, (old, young) -> ELEMENT.compareAndExchange(old, AT, null, young) == null ? old : null);
  }
}
