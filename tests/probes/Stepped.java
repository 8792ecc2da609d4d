/** Methods whose frames the tests of -XX:TraceMethod know. */
public class Stepped {
  static int sum(int[] a) {
    int s = 0;
    for (int i = 0; i < a.length; ) s += a[i++];
    return s;
  }

  static double mixed(long wide, char letter, boolean flag) {
    if (flag) {
      String text = new String("a\"\n");
      System.gc();
    } else {
      double number = 1;
    }
    return wide + 0.5;
  }

  static synchronized int descend(int n) {
    return 1 / n + descend(n - 1);
  }

  static void show(Object value) {}

  public static void main(String[] args) {
    int total = sum(new int[] {3, 4});
    mixed(1L << 40, 'x', true);
    mixed(2, 'y', false);
    for (int round = 0; round < 2; round++) {
      try {
        descend(1);
      } catch (ArithmeticException e) {
        total += e.getStackTrace()[0].getLineNumber() * 100;
      }
    }
    Object[] cycle = {null, "é", new long[2][3]};
    cycle[0] = cycle;
    for (Object each : new Object[] {null, "x".repeat(41), cycle, new float[] {1, 0f / 0, -1f / 0},
                                     new byte[9], new Stepped()}) show(each);
    // Hot enough for sum to be inlined into a loop that is entered while it runs.
    for (int i = Integer.getInteger("turns", 0); i > 0; i--) total += sum(new int[] {i}) - i;
    System.out.println(total);
  }
}
