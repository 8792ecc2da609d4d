package bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import tree.Dice;
import tree.Node;
import tree.Schedule;

/** Makes code that pushes one value, and code that stores one. */
final class Values {
  static final int ARRAY_LENGTH = 4;
  private final Frame frame;
  private final Dice dice;
  private final IntFunction<Node> effect;

  /** `effect` makes code of a given depth that leaves the stack as it is. */
  Values(Frame frame, IntFunction<Node> effect) {
    this.frame = frame;
    this.dice = frame.dice;
    this.effect = effect;
  }

  static Node value(String type, String template, Object... parts) {
    return Node.of(type, type.equals("a") ? "aconst_null" : type + "const_1", template, parts);
  }

  static String observe(String type) {
    return "invokestatic guest/Checksum add (" + Frame.descriptorOf(type) + ")V";
  }

  static String field(String prefix, String descriptor) {
    return prefix + descriptor.charAt(0) + " " + descriptor;
  }

  static String arrayField(String element) {
    return "array" + element.charAt(0) + " [" + element;
  }

  private static String arrayPrefix(String element) {
    return "ZBCS".contains(element) ? element.replace('Z', 'B').toLowerCase() : Frame.typeOf(element);
  }

  Node over(String types, String type, int depth) {
    return frame.above(types, () -> of(type, depth));
  }

  Node of(String type, int depth) {
    if (!frame.budget.spend() || depth <= 0)
      return leaf(type);
    int below = depth - 1;
    return switch (dice.below(14)) {
      case 0 -> leaf(type);
      case 1 -> choice(type, below);
      case 2, 3 -> value(type, "@\n@", of(type, below), frame.above(type, () -> effect.apply(below)));
      case 4 ->
        value(type, "@, @, @", of(type, below), Frame.width(type) == 2 ? "dup2" : "dup", consume(type));
      case 5 -> load(type, below);
      case 6, 7 -> call(type, below);
      default -> type.equals("a") ? reference(below) : arithmetic(type, below);
    };
  }

  Node leaf(String type) {
    int slot = frame.local(type, false);
    if (slot >= 0 && !dice.oneIn(4))
      return value(type, "@load @", type, slot);
    return switch (type) {
      case "i" ->
        dice.oneIn(3) ? value(type, "sipush @", (short) dice.edgeInt())
                      : value(type, "ldc i @", dice.edgeInt());
      case "l" -> value(type, "ldc l @", dice.edgeLong());
      case "f" -> value(type, "ldc f @", dice.edgeFloat());
      case "d" -> value(type, "ldc d @", dice.edgeDouble());
      default ->
        value(type, dice.pick(List.of("aconst_null", "ldc a text", "getstatic " + arrayField("Z"), self())));
    };
  }

  static String self() {
    return "getstatic self Ljava/lang/Object;, checkcast Main";
  }

  /** Takes the top of the stack to a local, a field or the checksum. */
  String consume(String type) {
    int slot = frame.local(type, true);
    if (slot >= 0 && dice.oneIn(2))
      return type + "store " + slot;
    return dice.oneIn(5) ? "putstatic " + field("shared", frame.storageOf(type)) : observe(type);
  }

  Node store(String type, int depth) {
    String storage = frame.storageOf(type);
    return switch (dice.below(4)) {
      case 0 -> Node.statement("@, @, putfield @", self(), over("m", type, depth), field("own", storage));
      case 1 -> arrayStore(storage, type, depth);
      default -> Node.statement("@, @", of(type, depth), consume(type));
    };
  }

  // A handler cannot rebuild a stack that holds an array or a Main, so those are marked 'm'.
  private Node arrayStore(String element, String type, int depth) {
    return Node.statement("getstatic @, @, @, @astore", arrayField(element), index(), over("mi", type, depth),
        arrayPrefix(element));
  }

  private Node index() {
    return Node.fixed("@, bipush @, iand", leaf("i"), frame.takesRisk() ? 5 : ARRAY_LENGTH - 1);
  }

  private Node load(String type, int depth) {
    String storage = frame.storageOf(type);
    String field = field("shared", storage);
    return switch (dice.below(4)) {
      case 0 -> value(type, "@, getfield @", self(), field("own", storage));
      case 1 -> value(type, "getstatic @, @, @aload", arrayField(storage), index(), arrayPrefix(storage));
      case 2 -> value(type, "@, putstatic @, getstatic @", of(type, depth), field, field);
      default -> value(type, "getstatic @", field);
    };
  }

  /** Jumps to the label or goes on, with the stack as it was. */
  Node branch(String label, int depth) {
    String relation = dice.word("eq ne lt ge gt le");
    return switch (dice.below(7)) {
      case 0 ->
        Node.fixed(
            "getstatic turn I, sipush @, if_icmp@ @", Schedule.lateTurn(dice, frame.phase), relation, label);
      case 1 -> Node.fixed("@, if@ @", of("i", depth), relation, label);
      case 2 -> Node.fixed("@, @ @", of("a", depth), dice.word("ifnull ifnonnull"), label);
      case 3 -> Node.fixed("@, @, if_acmp@ @", of("a", depth), over("a", "a", 0), dice.word("eq ne"), label);
      case 4 -> Node.fixed("@, if@ @", comparison(depth), relation, label);
      default -> Node.fixed("@, @, if_icmp@ @", of("i", depth), over("i", "i", depth), relation, label);
    };
  }

  private Node comparison(int depth) {
    String opcode = dice.word("lcmp fcmpl fcmpg dcmpl dcmpg");
    String type = opcode.substring(0, 1);
    return value("i", "@, @, @", of(type, depth), over(type, type, depth), opcode);
  }

  private Node choice(String type, int depth) {
    String other = frame.newLabel();
    String end = frame.newLabel();
    return value(type, "@, @, goto @\n@:, @, @:", branch(other, depth), of(type, depth), end, other,
        of(type, depth), end);
  }

  private Node arithmetic(String type, int depth) {
    boolean isIntegral = "il".contains(type);
    int choice = dice.below(10);
    String from = dice.word("i l f d");
    if (choice < 2 && !from.equals(type))
      return value(type, "@, @2@", of(from, depth), from, type);
    if (choice == 2)
      return value(
          type, "@, @", of(type, depth), type.equals("i") ? dice.word("ineg i2b i2c i2s") : type + "neg");
    if (choice == 3 && type.equals("i"))
      return comparison(depth);
    if (choice == 4 && type.equals("i"))
      return value(type, "@, instanceof @", of("a", depth), dice.word("Main [Z [B java/lang/String"));
    String operator =
        dice.word(isIntegral ? "add sub mul div rem and or xor shl shr ushr" : "add sub mul div rem");
    boolean needsGuard =
        isIntegral && (operator.equals("div") || operator.equals("rem")) && !frame.takesRisk();
    return value(type, "@, @, @@@", of(type, depth), over(type, operator.contains("sh") ? "i" : type, depth),
        needsGuard ? type + "const_1, " + type + "or, " : "", type, operator);
  }

  private Node reference(int depth) {
    if (frame.takesRisk())
      return value("a", "@, checkcast @", of("a", depth), dice.word("Main [Z java/lang/String"));
    if (dice.oneIn(3))
      return value("a", "@, newarray @", index(), dice.between(4, 11));
    String twice = Frame.UNINITIALIZED.repeat(2);
    if (dice.oneIn(2))
      return value("a", "new Main, dup, @, invokespecial Main <init> (I)V", over(twice, "i", depth));
    return value("a", "@, new Main, dup_x1, swap, invokespecial Main <init> (I)V", of("i", depth));
  }

  private Node call(String type, int depth) {
    List<Frame.Callee> found =
        frame.callees.stream().filter(c -> Frame.typeOf(c.result()).equals(type)).toList();
    if (found.isEmpty())
      return load(type, depth);
    Frame.Callee callee = dice.pick(found);
    if (!frame.budget.afford(callee.work()))
      return leaf(type);
    List<Node> arguments = new ArrayList<>();
    String pushed = "";
    for (String parameter : callee.parameters()) {
      arguments.add(Node.fixed("@, ", over(pushed, Frame.typeOf(parameter), Math.min(depth, 1))));
      pushed += Frame.typeOf(parameter);
    }
    return value(type, "@invokestatic Main @ @", arguments, callee.name(), callee.descriptor());
  }
}
