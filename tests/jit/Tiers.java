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

  public static void main(String[] arguments) {
    // Streams and formatting run enough of the library to fill a small code cache.
    System.out.println(Stream.of(sumBelow(100_000)).map(sum -> String.format("sum %d", sum)).findAny().get());
  }
}
