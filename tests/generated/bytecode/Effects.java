package bytecode;

import static tree.Node.statement;

import java.util.ArrayList;
import java.util.List;
import tree.Dice;
import tree.Node;

/** Makes code that leaves the operand stack as it found it, whatever lies there. */
final class Effects {
  private static final String CAUGHT = "any any java/lang/RuntimeException java/lang/ArithmeticException "
      + "java/lang/NullPointerException java/lang/IndexOutOfBoundsException";
  final Values values;
  private final Frame frame;
  private final Dice dice;

  Effects(Frame frame) {
    this.frame = frame;
    this.dice = frame.dice;
    this.values = new Values(frame, this::any);
  }

  List<Node> block(int depth) {
    return dice.several(1, 2, () -> any(depth));
  }

  Node any(int depth) {
    if (!frame.budget.spend() || depth <= 0 || frame.stack.contains(Frame.UNINITIALIZED))
      return simple();
    int below = depth - 1;
    return frame.nested(() -> switch (dice.below(17)) {
      case 0, 1, 2 -> shuffles(below);
      case 3 -> conditional(below);
      case 4, 5 -> loop(below);
      case 6 -> loopOnStack(below);
      case 7 -> switchOn(below);
      case 8, 9 -> canRebuildStack() ? handlers(below) : simple();
      case 10 -> frame.allowsSubroutines ? subroutine(below) : reordered(below);
      case 11 -> temporary(below);
      case 12 -> monitors(below);
      case 13 -> reordered(below);
      case 14 -> leave();
      default -> values.store(dice.word(Frame.TYPES), depth);
    });
  }

  private Node simple() {
    int slot = frame.local("i", true);
    if (slot >= 0 && dice.oneIn(3))
      return statement("iinc @ @", slot, (short) dice.edgeInt());
    return values.store(dice.word(Frame.TYPES), dice.below(2));
  }

  private boolean canRebuildStack() {
    return !frame.stack.contains("m");
  }

  private List<Node> push(String types) {
    return types.chars().mapToObj(type -> Node.fixed("@, ", values.leaf(Character.toString(type)))).toList();
  }

  private String consumeAll(String types) {
    StringBuilder code = new StringBuilder();
    for (int i = types.length(); i > 0; i--)
      code.append(values.consume(types.substring(i - 1, i))).append(", ");
    return code.toString();
  }

  /** Shuffles of new values, with other code in between, which may change the locals that they came from. */
  private Node shuffles(int depth) {
    List<Node> steps = new ArrayList<>();
    String pushed = "";
    for (String type : dice.several(2, 4, () -> dice.word(Frame.TYPES))) {
      steps.add(Node.fixed("@, ", values.over(pushed, type, dice.below(2))));
      pushed += type;
    }
    for (int left = dice.between(2, 7); left > 0; left--) {
      Shuffle shuffle = dice.pick(Shuffle.ALL);
      String after = shuffle.apply(pushed);
      if (after == null)
        continue;
      frame.budget.afford(3);
      pushed = after;
      steps.add(Node.fixed("@, ", shuffle.mnemonic()));
      if (dice.oneIn(4))
        steps.add(frame.above(pushed, () -> any(depth)));
    }
    return statement("@@", steps, consumeAll(pushed));
  }

  private Node conditional(int depth) {
    String end = frame.newLabel();
    Node test = values.branch(end, 1);
    frame.exits.add(new Frame.Exit(end, frame.stack));
    List<Node> body = block(depth);
    frame.exits.remove(frame.exits.size() - 1);
    return statement("@\n@@:", test, body, end);
  }

  /** Leaves an enclosing block or the method, or throws, from under whatever is on the stack. */
  private Node leave() {
    String stay = frame.newLabel();
    Node test = values.branch(stay, 0);
    if (!frame.exits.isEmpty()) {
      Frame.Exit exit = dice.pick(frame.exits);
      StringBuilder pops = new StringBuilder();
      for (int i = frame.stack.length(); i > exit.stack().length(); i--)
        pops.append(Frame.width(frame.stack.substring(i - 1, i)) == 2 ? "pop2, " : "pop, ");
      if (frame.stack.startsWith(exit.stack()))
        return statement("@, @goto @, @:", test, pops, exit.label(), stay);
    }
    if (frame.isInTry)
      return statement("@, aconst_null, athrow, @:", test, stay);
    if (frame.returnType == null)
      return simple();
    return statement("@, @, @return, @:", test, values.leaf(frame.returnType), frame.returnType, stay);
  }

  private int turns() {
    return dice.between(1, Math.min(4, frame.budget.turnsLeft()));
  }

  /** A second entry makes it irreducible, and its back edge may be a switch or an exception. */
  private Node loop(int depth) {
    int turns = turns();
    int counter = frame.declare("i", false);
    String head = frame.newLabel();
    String middle = frame.newLabel();
    String end = frame.newLabel();
    Node entry = dice.oneIn(3) ? statement("nop") : statement("@", values.branch(middle, 0));
    List<Node> first = frame.budget.repeated(turns, () -> block(depth));
    Node second = frame.budget.repeated(turns, () -> any(depth));
    Node start = Node.fixed("bipush @, istore @, @", turns, counter, entry);
    Node body = Node.fixed("@@:, @iinc @ -1, iload @", first, middle, second, counter, counter);
    if (frame.stack.isEmpty() && dice.oneIn(4)) {
      String thrower = frame.newLabel();
      return statement("@aconst_null, @:, pop\n@, ifle @, @:, getstatic failure Ljava/lang/Throwable;, "
                       + "athrow, @:, .catch @ @ @ any",
          start, head, body, end, thrower, end, thrower, end, head);
    }
    if (dice.oneIn(4))
      return statement("@@:\n@, lookupswitch @ 0 @, @:", start, head, body, head, end, end);
    return statement("@@:\n@, ifgt @", start, head, body, head);
  }

  /** Its counter and two values that change places never leave the stack. */
  private Node loopOnStack(int depth) {
    int turns = turns();
    String head = frame.newLabel();
    String type = dice.word("i f a");
    // Marked 'm', since a handler that made up a new counter might never end.
    Node body = frame.above(type + type + "m", () -> frame.budget.repeated(turns, () -> any(depth)));
    return statement("@bipush @, @:\n@dup_x2, pop, swap, dup2_x1, pop2, iconst_1, isub, dup, ifgt @, pop, @",
        push(type + type), turns, head, body, head, consumeAll(type + type));
  }

  private Node switchOn(int depth) {
    boolean isTable = dice.oneIn(2);
    String end = frame.newLabel();
    List<String> targets = new ArrayList<>(dice.several(1, 3, frame::newLabel));
    List<Node> cases = new ArrayList<>();
    for (String target : targets)
      cases.add(Node.fixed("@:, @@", target, any(depth - 1), dice.oneIn(2) ? "goto " + end + "\n" : ""));
    targets.add(end);
    StringBuilder table = new StringBuilder(dice.pick(targets));
    for (int key : dice.switchKeys(dice.between(isTable ? 1 : 0, 9), isTable || dice.oneIn(4)))
      table.append(" ").append(key).append(" ").append(dice.pick(targets));
    Node dispatch = Node.fixed("@, @@ @\n", values.of("i", 1), "nop, ".repeat(dice.below(4)),
        isTable ? "tableswitch" : "lookupswitch", table);
    if (dice.oneIn(2))
      return statement("@@@:", dispatch, cases, end);
    String start = frame.newLabel();
    return statement("goto @\n@goto @\n@:, @@:", start, cases, end, start, dispatch, end);
  }

  /** Two ranges that overlap without nesting. A handler finds the stack empty, and fills it anew. */
  private Node handlers(int depth) {
    List<String> at = dice.several(7, 7, frame::newLabel);
    boolean wasInTry = frame.isInTry;
    frame.isInTry = true;
    List<Node> ranges = new ArrayList<>();
    for (int i = 0; i < 3; i++)
      ranges.add(Node.fixed("@:, nop, @", at.get(i), any(i == 1 ? depth : depth - 1)));
    frame.isInTry = wasInTry;
    String end = at.get(6);
    List<Node> entries = new ArrayList<>();
    entries.add(statement(".catch @ @ @ @", at.get(0), at.get(2), at.get(4), dice.word(CAUGHT)));
    entries.add(dice.below(2),
        statement(".catch @ @ @ @", at.get(1), at.get(3), at.get(dice.between(4, 5)), dice.word(CAUGHT)));
    entries.add(statement(".catch @ @ @ java/lang/RuntimeException", at.get(0), at.get(3), at.get(5)));
    return statement("@@:, goto @\n@goto @\n@@@:", ranges, at.get(3), end, handler(at.get(4)), end,
        handler(at.get(5)), entries, end);
  }

  private Node handler(String label) {
    return Node.fixed(
        "@:, @, @@", label, values.consume("a"), frame.withStack("", this::simple), push(frame.stack));
  }

  /** Called from two places, at which a slot that it leaves alone has different types. */
  private Node subroutine(int depth) {
    String entry = frame.newLabel();
    String end = frame.newLabel();
    int untouched = frame.reserve(2);
    int address = frame.reserve(1);
    List<Node> calls = dice.several(2, 2, () -> {
      String type = dice.word(Frame.TYPES);
      return statement("@, @store @, @ @, @load @, @", values.leaf(type), type, untouched,
          dice.word("jsr jsr jsr_w"), entry, type, untouched, values.consume(type));
    });
    List<Node> body = frame.sealed(() -> frame.budget.repeated(2, () -> block(depth)));
    return statement("@goto @\n@:, @astore @\n@ret @, @:", calls, end, entry,
        dice.oneIn(3) ? "dup, pop, " : "", address, body, address, end);
  }

  private Node temporary(int depth) {
    String type = dice.word(Frame.TYPES);
    Node value = values.of(type, 1);
    frame.reserve(dice.below(2));
    int slot = frame.declare(type, true);
    return statement(
        "@, @store @\n@@load @, @", value, type, slot, block(depth), type, slot, Values.observe(type));
  }

  /** Two locks, perhaps on one object, released in either order. */
  private Node monitors(int depth) {
    List<Node> enters = new ArrayList<>();
    List<Node> exits = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      int slot = frame.declare("a", false);
      String object = dice.pick(
          List.of(Values.self(), "ldc a text", "new Main, dup, iconst_0, invokespecial Main <init> (I)V"));
      enters.add(Node.fixed("@, dup, astore @, monitorenter, ", object, slot));
      exits.add(dice.below(i + 1), Node.fixed("aload @, monitorexit, ", slot));
    }
    List<String> at = dice.several(4, 4, frame::newLabel);
    return statement("@@:, nop\n@@:, @goto @\n@:, @athrow, .catch @ @ @ any, @:", enters, at.get(0),
        frame.sealed(() -> block(depth)), at.get(1), exits, at.get(3), at.get(2), exits, at.get(0), at.get(1),
        at.get(2), at.get(3));
  }

  /** Blocks in the wrong order, with a backward jump that is no loop, and unreachable code in between. */
  private Node reordered(int depth) {
    List<String> at = dice.several(3, 3, frame::newLabel);
    String unreachable =
        dice.pick(List.of("nop", "pop2, iadd, athrow", "aconst_null, monitorexit", "goto " + at.get(1)));
    return statement("@ @, @\n@:, @goto @\n@:, @@ @, @:", dice.word("goto goto_w"), at.get(0), unreachable,
        at.get(1), any(depth), at.get(2), at.get(0), any(depth), dice.word("goto goto_w"), at.get(1),
        at.get(2));
  }
}
