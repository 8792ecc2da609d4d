package source;

import static source.Types.expression;

import java.util.ArrayList;
import java.util.List;
import tree.Dice;
import tree.Node;
import tree.Schedule;

/** Makes Java expressions of a given type. */
final class Expressions {
  // Only methods whose results are specified to the bit. The sign of a NaN is not.
  private static final List<String> LIBRARY = List.of("int Math.abs int", "int Math.min int int",
      "int Math.max int int", "int Math.round float", "int Integer.bitCount int",
      "int Integer.numberOfLeadingZeros int", "int Integer.numberOfTrailingZeros int",
      "int Integer.reverseBytes int", "int Integer.reverse int", "int Integer.rotateLeft int int",
      "int Integer.rotateRight int int", "int Integer.highestOneBit int",
      "int Integer.compareUnsigned int int", "int Integer.signum int", "int Long.bitCount long",
      "int Long.numberOfLeadingZeros long", "int Long.numberOfTrailingZeros long",
      "int Long.compare long long", "int Float.floatToIntBits float", "int Double.compare double double",
      "long Math.abs long", "long Math.min long long", "long Math.max long long",
      "long Math.multiplyHigh long long", "long Math.round double", "long Long.reverseBytes long",
      "long Long.rotateLeft long int", "long Long.rotateRight long int", "long Integer.toUnsignedLong int",
      "long Double.doubleToLongBits double", "float Math.abs float", "float Math.min float float",
      "float Math.max float float", "float Math.signum float", "float Float.intBitsToFloat int",
      "double Math.abs double", "double Math.min double double", "double Math.max double double",
      "double Math.sqrt double", "double Math.floor double", "double Math.ceil double",
      "double Math.rint double", "double Double.longBitsToDouble long", "short Short.reverseBytes short",
      "char Character.reverseBytes char", "boolean Double.isNaN double", "boolean Float.isInfinite float");
  private static final int VIRTUAL_WORK = 12;

  private final Scope scope;
  private final Dice dice;

  Expressions(Scope scope) {
    this.scope = scope;
    this.dice = scope.dice;
  }

  Node of(String type, int depth) {
    if (!scope.budget.spend() || depth <= 0)
      return leaf(type);
    int below = depth - 1;
    Node shared = switch (dice.below(16)) {
      case 0 -> leaf(type);
      case 1 -> expression(type, "(@ ? @ : @)", condition(below), of(type, below), of(type, below));
      case 2 -> expression(type, "(@ = @)", place(type, below), of(type, below));
      case 3 -> expression(type, "@", place(type, below));
      case 4, 5 -> call(type, below);
      case 6, 7 -> library(type, below);
      default -> null;
    };
    if (shared != null)
      return shared;
    if (type.equals("boolean"))
      return test(below);
    if (Types.NUMERIC.contains(type))
      return arithmetic(type, below);
    return Types.isArray(type) ? array(type, below) : object(type, below);
  }

  Node condition(int depth) {
    return dice.oneIn(4) ? rarely() : of("boolean", depth + 1);
  }

  /** False until the code has been compiled. */
  Node rarely() {
    return expression("boolean",
        dice.pick(List.of("(turn == @)", "(turn > @)", "(turn > @ && turn % 3 == 0)")),
        Schedule.lateTurn(dice, scope.phase));
  }

  /** Something to assign to. */
  Node place(String type, int depth) {
    boolean isPrimitive = Types.PRIMITIVE.contains(type);
    int choice = dice.below(5);
    if (choice == 0 && (isPrimitive || type.equals("Object")))
      return Node.fixed("@.@", receiver("Base", depth), Types.fieldOf(type));
    if (choice == 1 && Types.ARRAYS.contains(type + "[]"))
      return Node.fixed("@[@]", receiver(type + "[]", depth - 1), index(depth));
    return Node.fixed(scope.variable(type, true));
  }

  Node receiver(String type, int depth) {
    if (!scope.takesRisk())
      return of(type, depth);
    // Without the cast, javac 17 crashes when the condition is constant.
    return expression(type, "(@ ? (@) null : @)", condition(0), type, of(type, depth));
  }

  Node index(int depth) {
    if (scope.takesRisk())
      return expression("int", dice.oneIn(2) ? "@" : "(@ % 10)", of("int", depth));
    if (dice.oneIn(3))
      return expression("int", "@", dice.below(Types.LENGTH));
    return expression("int", "(@ & @)", of("int", depth), Types.LENGTH - 1);
  }

  Node update(String type, int depth) {
    Node place = place(type, depth);
    if (dice.oneIn(5))
      return Node.fixed(dice.word("@++ @-- ++@ --@"), place);
    String other = dice.oneIn(4) ? dice.pick(Types.NUMERIC) : type;
    boolean isIntegral = Types.INTEGRAL.contains(type) && Types.INTEGRAL.contains(other);
    String operator = operator(isIntegral);
    return Node.fixed("@ @= @", place, operator, rightOperand(operator, other, depth));
  }

  private Node leaf(String type) {
    if (Types.PRIMITIVE.contains(type) && dice.oneIn(4))
      return expression(type, Types.literal(type, dice));
    if (dice.oneIn(10))
      return expression(type, Types.fieldOf(type) + "Final");
    return expression(type, scope.variable(type, false));
  }

  private String operator(boolean isIntegral) {
    return dice.word(isIntegral ? "+ + - - * * / % & | ^ ^ << >> >>>" : "+ + - - * * / / %");
  }

  private Node rightOperand(String operator, String type, int depth) {
    boolean mayThrow = "/%".contains(operator) && Types.INTEGRAL.contains(type) && !scope.takesRisk();
    if (dice.oneIn(3)) {
      String literal = Types.literal(type, dice);
      if (!mayThrow || type.equals("int") && !literal.equals("(0)")
          || type.equals("long") && !literal.equals("(0L)"))
        return expression(type, literal);
    }
    if (mayThrow)
      return Node.fixed("(@ | 1)", of(type, depth));
    return of(operator.length() > 1 ? dice.pick(Types.INTEGRAL) : type, depth);
  }

  private Node arithmetic(String type, int depth) {
    boolean isIntegral = Types.INTEGRAL.contains(type);
    int choice = dice.below(12);
    if (choice < 2)
      return expression(type, "((@) @)", type, of(scope.likelyType(Types.NUMERIC), depth));
    if (choice == 2)
      return expression(type, "((@) @ @)", type, dice.word(isIntegral ? "- ~" : "-"), of(type, depth));
    if (choice == 3)
      return expression(type, "(@)", update(type, depth));
    Node special = choice < 7 ? special(type, depth) : null;
    if (special != null)
      return special;
    String operator = operator(isIntegral);
    String template =
        List.of("byte", "char", "short").contains(type) ? "((" + type + ") (@ @ @))" : "(@ @ @)";
    return expression(type, template, of(type, depth), operator, rightOperand(operator, type, depth));
  }

  private Node special(String type, int depth) {
    boolean isVirtual = dice.oneIn(2) && scope.mayCallVirtuals && scope.budget.afford(VIRTUAL_WORK);
    if (isVirtual && (type.equals("int") || type.equals("long") || type.equals("double"))) {
      String holder = type.equals("double") ? "Base" : dice.word("Base Shape");
      return expression(type, "@.@Method(@)", receiver(holder, depth), type, of(type, depth));
    }
    if (type.equals("double")) { // The compiler masks such bits without leaving the float register.
      return expression(type, "Double.longBitsToDouble(Double.doubleToRawLongBits(notNaN(@)) & @)",
          of(type, depth), Types.literal("long", dice));
    }
    if (!type.equals("int") && !type.equals("long"))
      return null;
    if (scope.takesRisk()) {
      return expression(type, "Math.@(@, @)",
          dice.word("addExact subtractExact multiplyExact floorDiv floorMod"), of(type, depth),
          of(type, depth));
    }
    if (type.equals("long"))
      return null;
    if (dice.oneIn(2))
      return expression(type, "@.length", receiver(scope.likelyType(Types.ARRAYS), depth));
    if (dice.oneIn(3))
      return expression(type, "(@ ? Late@.value : 0)", rarely(), dice.below(Hierarchy.LATE_CLASSES));
    return expression(type, "(@ ? 1 : 0)", of("boolean", depth + 1));
  }

  private Node test(int depth) {
    return switch (dice.below(10)) {
      case 0 ->
        expression(
            "boolean", "(@ @ @)", of("boolean", depth), dice.word("&& || ^ & | =="), of("boolean", depth));
      case 1 -> expression("boolean", "(!@)", of("boolean", depth));
      case 2 ->
        expression(
            "boolean", "((Object) @ instanceof @)", of(dice.pick(Types.CLASSES), depth), testedClass());
      case 3 ->
        expression("boolean", "((Object) @ @ @)", of("Object", depth), dice.word("== !="),
            dice.oneIn(2) ? "null" : of("Base", depth));
      default -> {
        String type = scope.likelyType(Types.NUMERIC);
        yield expression(
            "boolean", "(@ @ @)", of(type, depth), dice.word("< <= > >= == !="), of(type, depth));
      }
    };
  }

  String testedClass() {
    if (dice.oneIn(4))
      return "Sub" + dice.below(Hierarchy.SUBCLASSES);
    return dice.word("Base Base Shape Object[] Shape[] int[] byte[] String Cloneable");
  }

  private Node array(String type, int depth) {
    if (!scope.budget.afford(Types.PRIMITIVE.contains(Types.elementOf(type)) ? 3 : 40))
      return leaf(type);
    if (type.equals("Object[]") && dice.oneIn(4))
      return expression(type, "((Object[]) new @[@])", dice.word("Base Shape"), Types.LENGTH);
    if (dice.oneIn(3))
      return expression(type, "@.clone()", receiver(type, depth));
    if (dice.oneIn(2))
      return expression(type, "(" + Types.newArray(type, dice.between(Types.LENGTH, 12)) + ")");
    String length = scope.takesRisk() ? "(@ & 3) * 9 - 1" : "(@ & 3) + " + Types.LENGTH;
    return expression(type, "(" + Types.newArray(type, length) + ")", of("int", depth));
  }

  private Node object(String type, int depth) {
    if (type.equals("Object")) {
      if (dice.oneIn(5))
        return expression(type, dice.word("((Object)null) ((Object)\"text\")"));
      return expression(
          type, "((Object) @)", of(dice.pick(dice.oneIn(3) ? Types.ARRAYS : Types.CLASSES), depth));
    }
    if (scope.takesRisk())
      return expression(
          type, "((@) java.util.Objects.requireNonNull((Object) @))", type, of("Object", depth));
    if (dice.oneIn(3) || !scope.budget.afford(8))
      return expression(type, "((@) new Base(@, @))", type, of("int", depth), of("Object", depth));
    return expression(type, "make@(@)", type, dice.oneIn(2) ? "turn" : of("int", depth));
  }

  Node call(String type, int depth) {
    List<Scope.Callee> found = scope.callees.stream().filter(c -> c.type().equals(type)).toList();
    if (found.isEmpty())
      return null;
    Scope.Callee callee = dice.pick(found);
    if (!scope.budget.afford(callee.work()))
      return null;
    return invocation(type, callee.name(), callee.parameters(), callee.parameters().size() > 3 ? 0 : depth);
  }

  private Node library(String type, int depth) {
    List<String> found = LIBRARY.stream().filter(row -> row.startsWith(type + " ")).toList();
    if (found.isEmpty())
      return null;
    List<String> row = List.of(dice.pick(found).split(" "));
    return invocation(type, row.get(1), row.subList(2, row.size()), depth);
  }

  private Node invocation(String type, String name, List<String> parameters, int depth) {
    List<Node> arguments = new ArrayList<>();
    for (String parameter : parameters)
      arguments.add(Node.fixed(arguments.isEmpty() ? "@" : ", @", of(parameter, depth)));
    return expression(type, "@(@)", name, arguments);
  }
}
