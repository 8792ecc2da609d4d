package bytecode;

import java.util.List;

/**
 * An instruction that copies the top `words` of the stack to below the next `skipped`, or else moves them.
 */
record Shuffle(String mnemonic, int words, int skipped, boolean keepsTop, boolean inserts) {
  static final List<Shuffle> ALL = List.of(new Shuffle("dup", 1, 0, true, true),
      new Shuffle("dup_x1", 1, 1, true, true), new Shuffle("dup_x2", 1, 2, true, true),
      new Shuffle("dup2", 2, 0, true, true), new Shuffle("dup2_x1", 2, 1, true, true),
      new Shuffle("dup2_x2", 2, 2, true, true), new Shuffle("swap", 1, 1, false, true),
      new Shuffle("pop", 1, 0, false, false), new Shuffle("pop2", 2, 0, false, false));

  /** The types afterwards, or null if it would split a value or lacks operands. */
  String apply(String stack) {
    int top = startOf(stack, words);
    int bottom = startOf(stack, words + skipped);
    if (top < 0 || bottom < 0)
      return null;
    String moved = stack.substring(top);
    return stack.substring(0, bottom) + (inserts ? moved : "") + stack.substring(bottom, top)
        + (keepsTop ? moved : "");
  }

  private static int startOf(String stack, int words) {
    int start = stack.length();
    for (; words > 0 && start > 0; start--) words -= Frame.width(stack.substring(start - 1, start));
    return words == 0 ? start : -1;
  }
}
