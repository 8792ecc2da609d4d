package tree;

import java.util.function.Supplier;

/** Bounds the work of one call of a generated method, counted in nodes evaluated. */
public final class Budget {
  private static final int MOST_TURNS = 16;
  private final int limit;
  private int spent;
  private int turns = 1;

  public Budget(int limit) {
    this.limit = limit;
  }

  public int spent() {
    return spent;
  }

  /** Charges for one node, and says whether it may have children. */
  public boolean spend() {
    spent += turns;
    return spent < limit;
  }

  /** Charges for the work only if it fits. */
  public boolean afford(int work) {
    if (spent + work * turns > limit)
      return false;
    spent += work * turns;
    return true;
  }

  /** The most turns that a loop may take here. */
  public int turnsLeft() {
    return Math.max(1, MOST_TURNS / turns);
  }

  public <T> T repeated(int times, Supplier<T> body) {
    turns *= times;
    T made = body.get();
    turns /= times;
    return made;
  }
}
