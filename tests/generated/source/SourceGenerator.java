package source;

import static tree.Node.statement;

import java.util.ArrayList;
import java.util.List;
import tree.Dice;
import tree.Node;
import tree.Schedule;

/** Makes the source of a class Main, whose run() prints a checksum after each phase and one of its fields. */
public final class SourceGenerator {
  private static final List<String> SUPPORT = List.of("static int turn;",
      "static final RuntimeException FAILURE = new IllegalStateException();",
      "static int probe(int[] a, int i) { try { return a[i]; } catch (RuntimeException e) { return -1; } }",
      "static double notNaN(double x) { return x == x ? x : 1; }",
      "static Base[] bases(int n) { var a = new Base[n]; java.util.Arrays.fill(a, new Base()); return a; }");
  private static final int PHASE_WORK = 220;

  private final Dice dice;
  private final List<Scope.Callee> callees = new ArrayList<>();
  private final List<Node> members = new ArrayList<>();

  private SourceGenerator(long seed) {
    dice = new Dice(seed);
  }

  public static Node generate(long seed) {
    return new SourceGenerator(seed).program();
  }

  private Node program() {
    for (String line : SUPPORT) members.add(statement(line));
    List<Node> finalSums = fields();
    members.addAll(new Hierarchy(dice).members());
    for (int left = dice.between(2, 4); left > 0; left--) helper();
    if (dice.oneIn(3))
      recursion();
    if (dice.oneIn(4))
      callChain();
    if (dice.oneIn(6))
      lambda();
    List<Node> phases = new ArrayList<>();
    for (int phase = 0; phase < Schedule.PHASES; phase++)
      phases.add(dice.oneIn(3) ? longLoop(phase) : manyCalls(phase));
    return Node.fixed("import guest.Checksum;\nimport guest.Edges;\nclass Main {\n@static void run() "
                      + "{\n@@Checksum.print();\n}\n}\n",
        members, phases, finalSums);
  }

  private List<Node> fields() {
    List<Node> sums = new ArrayList<>();
    for (String type :
        Types.join(Types.join(Types.PRIMITIVE, Types.CLASSES), Types.ARRAYS).stream().distinct().toList()) {
      String name = Types.fieldOf(type);
      String value = Types.PRIMITIVE.contains(type) ? Types.literal(type, dice) : Types.simplest(type);
      members.add(statement("static @ @ = @;", type, name, value));
      members.add(statement("static final @ @Final = @;", type, name, name));
      sums.add(statement("Checksum.@(@);", Types.isArray(type) ? "addElements" : "add", name));
    }
    return sums;
  }

  private Scope helperScope(int work) {
    return new Scope(dice, work, callees, dice.below(Schedule.PHASES));
  }

  private static String declareAll(Scope scope, List<String> types) {
    return String.join(", ", types.stream().map(type -> type + " " + scope.declare(type, true)).toList());
  }

  private void addCallee(String type, String name, List<String> parameters, int work) {
    callees.add(new Scope.Callee(type, name, parameters, work));
  }

  private void helper() {
    boolean isTiny = dice.oneIn(2);
    Scope scope = helperScope(isTiny ? 10 : 40);
    scope.returnType = dice.oneIn(2) ? "int" : Types.any(dice);
    List<String> parameters = dice.several(1, dice.oneIn(4) ? 14 : 3, () -> Types.any(dice));
    String name = "helper" + callees.size();
    Statements statements = new Statements(scope);
    members.add(statement("static @@ @(@) {\n@@return @;\n}", dice.oneIn(8) ? "synchronized " : "",
        scope.returnType, name, declareAll(scope, parameters),
        dice.several(0, isTiny ? 1 : 2, () -> statements.any(isTiny ? 0 : 1)),
        parameters.size() > 3 ? statements.observe(0) : "", statements.value(scope.returnType)));
    addCallee(scope.returnType, name, parameters, scope.budget.spent());
  }

  private void recursion() {
    String type = dice.word("int long double");
    Scope scope = helperScope(10);
    String parameters = declareAll(scope, List.of(type));
    Statements statements = new Statements(scope);
    members.add(statement(
        "static @ recurse(int depth, @) {\nreturn (depth & 3) == 0 ? v0 : @ - recurse(depth - 1, @);\n}",
        type, parameters, statements.value(type), statements.value(type)));
    addCallee(type, "recurse", List.of("int", type), 3 * scope.budget.spent());
  }

  /** May be deeper than the compiler inlines. The innermost call traps or throws late. */
  private void callChain() {
    int depth = dice.between(3, 12);
    members.add(
        statement("static int chain0(int x, Base b) { return turn > @ ? b.intMethod(9 / (x & 3)) : x; }",
            Schedule.lateTurn(dice, dice.below(Schedule.PHASES))));
    for (int i = 1; i <= depth; i++) {
      String body = dice.pick(List.of("return x @ chain@(x + 1, b);", "return b.intField++ @ chain@(x, b);",
          "synchronized (b) { return x @ chain@(x, b); }",
          "try { return x @ chain@(x, b); } finally { b.intField++; }"));
      members.add(
          statement("static int chain@(int x, Base b) { " + body + " }", i, dice.word("+ - ^ *"), i - 1));
    }
    addCallee("int", "chain" + depth, List.of("int", "Base"), 3 * depth);
  }

  private void lambda() {
    Scope scope = helperScope(12);
    scope.declare("long", false);
    scope.declare("Base", false);
    scope.declare("int", true);
    members.add(statement("static int viaLambda(long v0, Base v1, int x) {\n"
            + "Shape shape = v2 -> @;\nreturn (x % 3 == 0 ? v1 : shape).intMethod(x);\n}",
        new Statements(scope).value("int")));
    addCallee("int", "viaLambda", List.of("long", "Base", "int"), scope.budget.spent() + 12);
  }

  private Node input(String type) {
    int step = dice.between(1, 9);
    return switch (type) {
      case "int", "long", "float", "double" ->
        Types.expression(type, "Edges.@At(turn * @ + turn / @)", type, step, dice.between(9, 50));
      case "byte", "char", "short" -> Types.expression(type, "(@) Edges.intAt(turn * @)", type, step);
      case "boolean" -> Types.expression(type, "turn % @ == 0", step + 1);
      case "Base", "Shape" -> Types.expression(type, "make@(turn)", type);
      case "Object" -> Types.expression(type, "makeShape(turn)");
      default -> Types.expression(type, Types.fieldOf(type));
    };
  }

  private List<String> inputTypes() {
    return Types.join(
        List.of("int", dice.word("Base Shape Object")), dice.several(1, 5, () -> Types.any(dice)));
  }

  /** Sometimes more than there are registers. */
  private List<Node> locals(Statements statements) {
    return dice.several(1, dice.oneIn(4) ? 18 : 4, () -> statements.declaration(Types.any(dice)));
  }

  private Node manyCalls(int phase) {
    Scope scope = new Scope(dice, PHASE_WORK, callees, phase);
    scope.returnType = dice.pick(Types.PRIMITIVE);
    Statements statements = new Statements(scope);
    List<String> types = inputTypes();
    members.add(statement("static @ phase@(@) {\n@@@return @;\n}", scope.returnType, phase,
        declareAll(scope, types), locals(statements), dice.several(3, 6, () -> statements.any(3)),
        statements.observe(0), statements.value(scope.returnType)));
    List<Node> arguments = new ArrayList<>();
    for (String type : types) arguments.add(Node.fixed(arguments.isEmpty() ? "@" : ", @", input(type)));
    return statement("for (; turn < @; turn++) {\ntry { Checksum.add(phase@(@)); } catch (Throwable e) { "
                     + "Checksum.add(e); }\n"
            + "}\nChecksum.print();",
        Schedule.endOf(phase), phase, arguments);
  }

  /** One call, so only on-stack replacement gets it compiled. */
  private Node longLoop(int phase) {
    Scope scope = new Scope(dice, PHASE_WORK, callees, phase);
    Statements statements = new Statements(scope);
    List<Node> declarations = new ArrayList<>();
    List<Node> refreshes = new ArrayList<>();
    for (String type : inputTypes()) {
      String name = scope.declare(type, true);
      declarations.add(statement("@ @ = @;", type, name, input(type)));
      if (!dice.oneIn(4))
        refreshes.add(statement("@ = @;", name, input(type)));
    }
    declarations.addAll(locals(statements));
    Node loop = statement("for (; turn < @; turn++) {\n@try @ catch (Throwable e) { Checksum.add(e); }\n@}",
        Schedule.endOf(phase), refreshes, statements.block(3, 7), statements.observe(0));
    members.add(statement("static void phase@() {\n@@}", phase, declarations,
        dice.oneIn(4) ? statement("synchronized (baseField) {\n@}", loop) : loop));
    return statement("try { phase@(); } catch (Throwable e) { Checksum.add(e); }\nChecksum.print();", phase);
  }
}
