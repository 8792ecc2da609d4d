/** Shows the effect of each example in docs/extending.md. */
public class Examples {
  static int distance(long a, long b) {
    return Long.bitCount(a ^ b);
  }

  static int negated(long value) {
    try {
      return -StrictMath.toIntExact(value);
    } catch (ArithmeticException e) {
      return 1;
    }
  }

  static int shortLoop() {
    int sum = 0;
    for (int i = 0; i < 4; i++) sum += i;
    return sum;
  }

  public static void main(String[] args) {
    int total = 0;
    for (int i = 0; i < 100; i++) total += negated(i);
    for (int i = Integer.getInteger("overflows", 0); i > 0; i--) total += negated(1L << 40);
    System.out.println(distance(0xff, 0x0f) + " " + total + " " + shortLoop());
  }
}
