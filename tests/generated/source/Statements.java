package source;

import static tree.Node.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import tree.Dice;
import tree.Node;

/** Makes Java statements. Every jump is under an `if`, so javac finds nothing unreachable. */
final class Statements {
  // A and B are arrays of T, I is an index, '#' a constant and '@' a condition.
  private static final List<String> BOUNDS_STEPS = List.of("Checksum.add(A[I]);", "A[I] += 3;",
      "Checksum.add(B[I]);", "B[I]++;", "A[#]++;", "B[#]--;", "I++;", "I--;", "A = B;", "B = new T[#];",
      "if (@) A = B;", "if (@) I = #;", "if (@) A[I]++; else B[I]++;", "if (@) A[#]++;",
      "if (I < A.length) A[I]++;", "for (int K = 0; K < 2; K++) { A[I]++; if (@) I++; }",
      "for (int K = 0; K < 2; K++) { A[I]++; A[#]++; if (@) A = B; }");
  // A check that fails in an inlined method, which catches the exception, proves nothing.
  private static final List<String> PROBING_STEPS = List.of("probe(A, # + 6);", "probe(B, I); B[I]++;",
      "probe(A, 11); Checksum.add(A[#]);", "probe(A, 11); Checksum.add(A[9]);");
  private final Scope scope;
  private final Dice dice;
  private final Expressions expressions;

  Statements(Scope scope) {
    this.scope = scope;
    this.dice = scope.dice;
    this.expressions = new Expressions(scope);
  }

  Node value(String type) {
    return expressions.of(type, dice.between(1, 3));
  }

  Node declaration(String type) {
    Node value = expressions.of(type, dice.below(3));
    return statement("@ @ = @;", type, scope.declare(type, true), value);
  }

  /** Adds the variables from `first` on to the checksum, which keeps them alive until here. */
  List<Node> observe(int first) {
    List<Node> made = new ArrayList<>();
    for (Scope.Variable variable : scope.variables.subList(first, scope.variables.size())) {
      scope.budget.spend();
      if (!dice.oneIn(6))
        made.add(statement("Checksum.add(@);", variable.name()));
    }
    return made;
  }

  Node block(int depth, int most) {
    int first = scope.variables.size();
    return scope.nested(() -> Node.fixed("{\n@@}", dice.several(1, most, () -> any(depth)), observe(first)));
  }

  Node any(int depth) {
    if (!scope.budget.spend() || depth <= 0)
      return simple();
    int below = depth - 1;
    return switch (dice.below(20)) {
      case 0, 1 -> statement("if (@) @", expressions.condition(1), block(below, 2));
      case 2 -> statement("if (@) @ else @", expressions.condition(1), block(below, 2), block(below, 2));
      case 3, 4, 5 -> loop(below);
      case 6 -> arrayLoop(below);
      case 7 -> switchOn(below);
      case 8, 9 -> tryCatch(below);
      case 10 -> statement("synchronized (@) @", expressions.receiver("Base", 1), block(below, 3));
      case 11 -> boundsChecks();
      case 12 -> typeTest(below);
      default -> simple();
    };
  }

  private Node simple() {
    return switch (dice.below(14)) {
      case 0, 1 -> declaration(Types.any(dice));
      case 2, 3, 4 -> statement("@;", expressions.update(scope.likelyType(Types.NUMERIC), 2));
      case 5 -> statement("Checksum.add(@);", value(dice.pick(Types.PRIMITIVE)));
      case 6 -> jump();
      case 7 -> bulkArrayOperation();
      case 8 -> rotation(scope.likelyType(Types.PRIMITIVE));
      case 9, 10 -> callOrAssignment();
      default -> assignment();
    };
  }

  private Node assignment() {
    String type = dice.oneIn(3) ? dice.pick(Types.join(Types.CLASSES, Types.ARRAYS))
                                : scope.likelyType(Types.PRIMITIVE);
    return statement("@ = @;", expressions.place(type, 1), value(type));
  }

  private Node callOrAssignment() {
    if (scope.callees.isEmpty())
      return assignment();
    String type = dice.pick(scope.callees).type();
    Node call = expressions.call(type, 1);
    return call == null ? assignment() : statement("@ = @;", scope.variable(type, true), call);
  }

  /** Values that change places make cycles among the moves at a merge. */
  private Node rotation(String type) {
    List<String> names = dice.several(3, 3, () -> scope.variable(type, true));
    String saved = scope.newName("saved");
    return statement("{ @ @ = @; @ = @; @ = @; @ = @; }", type, saved, names.get(0), names.get(0),
        names.get(1), names.get(1), names.get(2), names.get(2), saved);
  }

  private Node jump() {
    if (!scope.loopLabels.isEmpty() && !dice.oneIn(4))
      return statement(
          "if (@) @ @;", expressions.condition(1), dice.word("break continue"), dice.pick(scope.loopLabels));
    if (scope.returnType != null && dice.oneIn(2))
      return statement("if (@) return @;", expressions.rarely(), value(scope.returnType));
    return statement("if (@) throw @;", scope.isInTry ? expressions.condition(1) : expressions.rarely(),
        dice.pick(List.of("FAILURE", "FAILURE", "new IllegalStateException()", "new Error()")));
  }

  private Node bulkArrayOperation() {
    if (!scope.budget.afford(8))
      return assignment();
    String type = scope.likelyType(Types.ARRAYS);
    if (dice.oneIn(3))
      return statement("Checksum.add(@[@]);", expressions.receiver(type, 1), expressions.index(1));
    if (dice.oneIn(4))
      return statement(
          "java.util.Arrays.fill(@, @);", expressions.of(type, 0), expressions.of(Types.elementOf(type), 1));
    String range = scope.takesRisk() ? "@ % 9" : "@ & 3";
    return statement("System.arraycopy(@, " + range + ", @, @ & 3, " + range + ");",
        expressions.receiver(scope.takesRisk() ? dice.word("Base[] int[] long[]") : type, 0),
        expressions.of("int", 0), expressions.of(type, 0), expressions.of("int", 0),
        expressions.of("int", 1));
  }

  private Node loopBody(String label, int turns, int depth) {
    scope.loopLabels.add(label);
    Node body = scope.budget.repeated(turns, () -> block(depth, 3));
    scope.loopLabels.remove(label);
    return body;
  }

  private Node loop(int depth) {
    int turns = dice.between(1, Math.min(5, scope.budget.turnsLeft()));
    String label = scope.newName("loop");
    return scope.nested(() -> {
      int shape = dice.below(6);
      String counter = scope.declare(shape == 5 ? dice.word("long byte char float") : "int", false);
      Node body = loopBody(label, turns, depth);
      String template = switch (shape) {
        case 0 -> "{ int # = @;\n" + label + ": while (#-- > 0) @ }";
        case 1 -> "{ int # = @;\n" + label + ": do @ while (--# > 0); }";
        case 2 -> label + ": for (int # = Integer.MAX_VALUE - @ + 1; # > 0; #++) @";
        case 5 ->
          label + ": for (" + scope.variables.get(scope.variables.size() - 1).type()
              + " # = @; # > 0; #--) @";
        default -> label + ": for (int # = 0; # < @; #++) @";
      };
      return statement(template.replace("#", counter), turns, body);
    });
  }

  private Node arrayLoop(int depth) {
    if (scope.budget.turnsLeft() < Types.LENGTH)
      return simple();
    String type = scope.likelyType(Types.ARRAYS);
    String element = Types.elementOf(type);
    String array = scope.variable(type, false);
    String label = scope.newName("loop");
    return scope.nested(() -> {
      if (dice.oneIn(2))
        return statement("@: for (@ @ : @) @", label, element, scope.declare(element, true), array,
            loopBody(label, Types.LENGTH, 0));
      String template =
          "for (int # = 0; # @ @.length; #++) @[#] = @;".replace("#", scope.declare("int", false));
      return statement(template, scope.takesRisk() ? "<=" : "<", array, array,
          scope.budget.repeated(Types.LENGTH, () -> expressions.of(element, depth)));
    });
  }

  private Node switchOn(int depth) {
    List<Node> cases = new ArrayList<>();
    for (int key : dice.switchKeys(dice.between(1, 5), dice.oneIn(2)))
      cases.add(dice.below(cases.size() + 1), switchCase("case " + key, depth));
    if (dice.oneIn(2))
      cases.add(dice.below(cases.size() + 1), switchCase("default", depth));
    return statement("switch (@@) {\n@}", expressions.of("int", 1), dice.oneIn(2) ? " % 4" : "", cases);
  }

  private Node switchCase(String label, int depth) {
    return Node.of("case", "", "@: @@\n", label, block(depth - 1, 1), dice.oneIn(3) ? "" : " break;");
  }

  private Node tryCatch(int depth) {
    boolean wasInTry = scope.isInTry;
    scope.isInTry = true;
    Node body = block(depth, 3);
    scope.isInTry = wasInTry;
    List<Node> clauses = new ArrayList<>();
    if (dice.oneIn(2)) {
      clauses.add(handler(dice.word("ArithmeticException NullPointerException IndexOutOfBoundsException "
                              + "ClassCastException|ArrayStoreException IllegalStateException LinkageError"),
          0));
    }
    if (!dice.oneIn(8))
      clauses.add(handler(dice.word("RuntimeException Throwable"), depth - 1));
    if (clauses.isEmpty() || dice.oneIn(3))
      clauses.add(Node.of("clause", "", " finally @", block(0, 2)));
    return statement("try @@", body, clauses);
  }

  private Node handler(String caught, int depth) {
    String name = scope.newName("e");
    return Node.of("clause", "", " catch (@ @) {\nChecksum.add(@);\n@}", caught, name, name, block(depth, 1));
  }

  /** Accesses that prove bounds, between steps that make the proofs stale. */
  private Node boundsChecks() {
    if (!scope.budget.afford(25))
      return simple();
    String suffix = scope.newName("_");
    String element = dice.oneIn(2) ? "int" : dice.pick(Types.NUMERIC);
    List<String> steps = element.equals("int") ? Types.join(BOUNDS_STEPS, PROBING_STEPS) : BOUNDS_STEPS;
    UnaryOperator<String> named =
        text -> text.replaceAll("\\b[ABIK]\\b", "$0" + suffix).replaceAll("\\bT\\b", element);
    List<Node> body = dice.several(3, 7, () -> {
      String step = named.apply(dice.pick(steps)).replace("#", "" + dice.below(dice.oneIn(4) ? 12 : 5));
      return step.contains("@") ? statement(step, expressions.condition(0)) : statement(step);
    });
    String constant = Types.fieldOf(element + "[]") + "Final";
    return statement(named.apply("try {\nT[] A = @, B = new T[(@ & 3) + 3];\nint I = @ & 3;\n@"
                         + "} catch (ArrayIndexOutOfBoundsException K) { Checksum.add(K); }"),
        dice.oneIn(2) ? constant : Types.newArray(element + "[]", dice.between(3, 7)),
        expressions.of("int", 0), expressions.of("int", 0), body);
  }

  /** A cast after an instanceof, whose object may have changed in between. */
  private Node typeTest(int depth) {
    String object = scope.variable("Object", true);
    String tested = expressions.testedClass();
    String result = scope.newName("is");
    return statement("try {\nboolean @ = @ instanceof @;\n@if (@@) Checksum.add((@) @); else @\n"
            + "} catch (ClassCastException @Failure) { Checksum.add(7); }",
        result, object, tested, statement("if (@) @ = @;", expressions.condition(0), object, value("Object")),
        dice.oneIn(4) ? "!" : "", result, tested, object, block(depth - 1, 1), result);
  }
}
