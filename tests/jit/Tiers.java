import java.util.stream.Stream;

/** The subjects of tiering_test.cpp. */
public class Tiers {
  static class Base {
    int value() { return 1; }
  }

  static class Overriding extends Base {
    @Override int value() { return 100; }
  }

  static Base receiver = new Base();
  static int rare;

  static int twice(int x) { return 2 * x; }

  static long sumBelow(int limit) {
    long sum = 0;
    for (int i = 0; i < limit; i++) sum += i;
    return sum;
  }

  static int withRarePath(int x) {
    int tripled = 3 * x;
    return x < 0 ? tripled + ++rare : tripled;
  }

  // Reflection, so that verifying this class does not load the subclass.
  static void replaceReceiver(boolean now) throws Exception {
    if (now) receiver = (Base) Class.forName("Tiers$Overriding").getDeclaredConstructor().newInstance();
  }

  static int sumOfValues(int replaceAt) throws Exception {
    int sum = 0;
    for (int i = 0; i < 10; i++) {
      replaceReceiver(i == replaceAt);
      sum += receiver.value();
    }
    return sum;
  }

  interface Greeter {
    default int greet() { return 1; }
  }

  record First() implements Greeter {}
  record Second() implements Greeter {}
  record Third() implements Greeter {
    @Override public int greet() { return 3; }
  }

  static int greet(int kind) {
    Greeter greeter = GREETERS[kind];
    return greeter.greet();
  }

  static final Greeter[] GREETERS = {new First(), new Second(), new Third()};

  static int[] longer = new int[4];
  static int[] shorter = new int[2];

  static int indexBoth(int index) {
    int[] array = longer;
    int sum = array[index] + array[index];
    array = shorter;
    return sum + array[index];
  }

  static int thirdOfFew(boolean isShort) {
    int[] array = isShort ? new int[] {1, 2} : new int[] {1, 2, 3};
    return array[1] + array[2];
  }

  static long maskedBits(double x) {
    long bits = Double.doubleToRawLongBits(x * 2) & 0xffff_ffff_0000_0000L;
    return (bits >>> 32) + (long) Double.longBitsToDouble(bits);
  }

  static boolean isSmall(int x) { return x > -10 && x < 10; }

  static int classify(int x) {
    Object value = x < 0 ? "negative" : GREETERS[0];
    if (isSmall(x) && value instanceof String text) return text.length();
    return isSmall(x) ? 0 : ((String) value).length() + 100;
  }

  public static void main(String[] arguments) throws Exception {
    if (Boolean.getBoolean("crowd")) {
      // The compiler runs far more code than a small code cache holds, and then never again.
      javax.tools.ToolProvider.getSystemJavaCompiler().run(null, java.io.OutputStream.nullOutputStream(), null, "--help");
      for (int period = 0; period < 5; period++) {
        Thread.sleep(60);
        sumBelow(100_000);
      }
    }
    System.out.println(Stream.of(sumBelow(100_000)).map(sum -> String.format("sum %d", sum)).findAny().get());
  }
}
