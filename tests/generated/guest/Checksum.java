package guest;

import java.lang.reflect.Array;

/** Sums up, in order, what a program computes. It leaves out what may differ between right VMs. */
public final class Checksum {
  private static long sum;

  private Checksum() {}

  // The shift brings high bits down, so that two wrong signs do not cancel.
  public static void add(long value) {
    sum = (sum ^ sum >>> 29) * 0x9e3779b97f4a7c15L + value + 1;
  }

  public static void add(int value) {
    add((long) value);
  }

  public static void add(boolean value) {
    add(value ? 1L : 0L);
  }

  public static void add(float value) {
    add((long) Float.floatToIntBits(value));
  }

  public static void add(double value) {
    add(Double.doubleToLongBits(value));
  }

  public static void add(Object value) {
    add(value == null ? 0L : value.getClass().getName().hashCode());
  }

  public static void addElements(Object array) {
    for (int i = 0; i < Array.getLength(array); i++) {
      if (array instanceof Object[] objects) {
        add(objects[i]);
      } else if (array instanceof boolean[] booleans) {
        add(booleans[i]);
      } else if (array instanceof float[] || array instanceof double[]) {
        add(Array.getDouble(array, i));
      } else {
        add(Array.getLong(array, i));
      }
    }
  }

  public static void print() {
    System.out.println(sum);
    reset();
  }

  static void reset() {
    sum = 0;
  }
}
