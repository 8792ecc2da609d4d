package tree;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Replaces nodes from the root down, for as long as the program still fails. */
public final class Shrinker {
  private final Predicate<Node> stillFails;
  private final Set<String> tried = new HashSet<>();

  private Shrinker(Predicate<Node> stillFails) {
    this.stillFails = stillFails;
  }

  /** A replacement may use a name that is gone, so `stillFails` must refuse invalid programs. */
  public static Node shrink(Node program, Predicate<Node> stillFails) {
    Shrinker shrinker = new Shrinker(stillFails);
    for (Node before = null; before != program;) {
      before = program;
      program = shrinker.shrinkPart(program, UnaryOperator.identity());
    }
    return program;
  }

  private Node shrinkPart(Node part, UnaryOperator<Node> wholeWith) {
    for (Node replacement : part.replacements()) {
      Node whole = wholeWith.apply(replacement);
      if (tried.add(whole.text()) && stillFails.test(whole))
        return shrinkPart(replacement, wholeWith);
    }
    // Backwards, so that uses go before their declarations.
    for (int i = part.children().size() - 1; i >= 0; i--) {
      Node parent = part;
      int index = i;
      Node child = shrinkPart(part.children().get(i), c -> wholeWith.apply(parent.withChild(index, c)));
      if (child != part.children().get(i))
        part = part.withChild(i, child);
    }
    return part;
  }
}
