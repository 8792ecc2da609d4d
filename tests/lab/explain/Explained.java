package explained;

/** The tests know these lines by their numbers. */
public class Explained {
  static int square(int x) { return x * x; }

  static long square(long x) { return x * x; }

  static int sum(int[] numbers) {
    int total = 0;
    for (int i = 0; i < numbers.length; i++)
      total += square(numbers[i]);
    return total;
  }

  static class Inner {
    static String once() { return "</td><script>\u001b[31m"; }
  }

  static int divide(int a, int b) {
    return a / b;
  }

  public static void main(String[] args) {
    int total = sum(new int[] {3, 4}) + Inner.once().length();
    if (args.length > 0) divide(total, Integer.parseInt(args[0]));
    int[] many = new int[1000];
    for (int i = 0; args.length == 0 && i < 100_000; i++) total += sum(many);
  }
}
