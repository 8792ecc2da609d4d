/** What the tests of reflection look at. */
public sealed class Reflected {
  static final int CONSTANT = Integer.parseInt("1");
  public final long plain = Long.parseLong("2");

  public Reflected() {}

  public static double half(double value) { return value / 2; }

  String name() { return "base"; }

  void fail() { throw new IllegalStateException("failed"); }

  private static final class Derived extends Reflected {
    @Override
    String name() { return "derived"; }
  }

  protected record Pair(int left, String right) {}
}
