package guest;

/** Values at which arithmetic goes wrong. The tables' lengths differ, so their combinations vary. */
public final class Edges {
  private static final int[] INTS = {0, 1, -1, 2, -2, 3, 5, 7, -7, 8, 10, 31, 32, 33, 63, 64, 127, 128, -128,
      -129, 255, 256, 32767, 32768, -32768, 65535, 65536, 16777217, 0x55555555, 1 << 30, 0x7ffffffe,
      0x7fffffff, 0x80000000, 0x80000001, 0x80000002, 4, 6};
  private static final long[] LONGS = {0, 1, -1, 2, -2, 3, 7, 10, 63, 64, -1000, 0x7fffffffL, 0x80000000L,
      -0x80000000L, -0x80000001L, 0xffffffffL, 1L << 32, (1L << 53) + 1, 0x4000004000000001L,
      0x123456789abcdefL, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1};
  private static final float[] FLOATS = {0f, -0f, 1f, -1f, 0.5f, -0.5f, 2.5f, 0.49999997f, 0x1p24f, 0x1p31f,
      -0x1p31f, 0x1p63f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NaN, Float.POSITIVE_INFINITY,
      Float.NEGATIVE_INFINITY};
  private static final double[] DOUBLES = {0.0, -0.0, 1, -1, 0.5, -1.5, 0.1, 0.49999999999999994,
      2147483647.5, -2147483648.5, 0x1p52, 0x1p63, -0x1p63, 1e-40, Double.MIN_VALUE, Double.MAX_VALUE,
      Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

  private Edges() {}

  public static int intAt(int index) {
    return INTS[index % INTS.length];
  }

  public static long longAt(int index) {
    return LONGS[index % LONGS.length];
  }

  public static float floatAt(int index) {
    return FLOATS[index % FLOATS.length];
  }

  public static double doubleAt(int index) {
    return DOUBLES[index % DOUBLES.length];
  }
}
