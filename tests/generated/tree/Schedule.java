package tree;

/** A program runs in phases. In each, one method grows hot, and only then takes its rare paths. */
public final class Schedule {
  public static final int PHASES = 3;
  public static final int TURNS = 640;
  private static final int COMPILED_BY = 520; // Just over the default -XX:CompileThreshold.

  private Schedule() {}

  public static int endOf(int phase) {
    return (phase + 1) * TURNS;
  }

  public static int lateTurn(Dice dice, int phase) {
    return phase * TURNS + dice.between(COMPILED_BY, TURNS - 20);
  }
}
