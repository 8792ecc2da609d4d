package loading;

public class Samples {
  public static class Plain {}

  public static class Child extends Plain {}

  public static class Third extends Child {}

  public interface Facet {}

  public static final class Final {}

  static class Inner {}

  public static sealed class Guard permits Allowed {}

  public static final class Allowed extends Guard {}

  public static class Finalized {
    static int count;

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() {
      count++;
    }
  }

  public static class StillFinalized extends Finalized {}

  public static class NoLongerFinalized extends Finalized {
    @Override
    protected void finalize() {}
  }

  public record Point(int x) {}
}
