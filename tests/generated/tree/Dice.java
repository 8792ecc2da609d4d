package tree;

import guest.Edges;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Every choice that a generator makes, from one seed. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public int between(int low, int high) {
    return low + below(high - low + 1);
  }

  public boolean oneIn(int chances) {
    return below(chances) == 0;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  public String word(String words) {
    return pick(List.of(words.split(" ")));
  }

  public <T> List<T> several(int low, int high, Supplier<T> make) {
    List<T> made = new ArrayList<>();
    for (int left = between(low, high); left > 0; left--) made.add(make.get());
    return made;
  }

  public int edgeInt() {
    return switch (below(6)) {
      case 0 -> random.nextInt();
      case 1 -> (1 << below(32)) + between(-1, 1);
      case 2 -> between(-12, 12);
      default -> Edges.intAt(below(1000));
    };
  }

  public long edgeLong() {
    return switch (below(6)) {
      case 0 -> random.nextLong();
      case 1 -> (1L << below(64)) + between(-1, 1);
      case 2 -> edgeInt();
      default -> Edges.longAt(below(1000));
    };
  }

  public float edgeFloat() {
    return oneIn(3) ? between(-40, 40) / 4f : Edges.floatAt(below(1000));
  }

  public double edgeDouble() {
    return oneIn(3) ? between(-40, 40) / 4.0 : Edges.doubleAt(below(1000));
  }

  /** Rising keys for a switch: a run near zero or at an end of the range, or scattered ones. */
  public List<Integer> switchKeys(int count, boolean dense) {
    int first = pick(List.of(0, 0, 1, -2, Integer.MIN_VALUE, Integer.MAX_VALUE - count + 1));
    TreeSet<Integer> keys = new TreeSet<>();
    while (keys.size() < count) keys.add(dense ? first + keys.size() : edgeInt());
    return new ArrayList<>(keys);
  }
}
