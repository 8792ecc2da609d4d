package source;

import static tree.Node.statement;

import java.util.ArrayList;
import java.util.List;
import tree.Dice;
import tree.Node;
import tree.Schedule;

/** Makes the nested classes of a program, most of which are first loaded while hot code runs. */
final class Hierarchy {
  static final int SUBCLASSES = 3;
  static final int LATE_CLASSES = 2;
  private final Dice dice;

  Hierarchy(Dice dice) {
    this.dice = dice;
  }

  List<Node> members() {
    List<Node> made = new ArrayList<>();
    made.add(statement("interface Shape {\nint intMethod(int x);\ndefault @}", method("long", false)));
    made.add(base());
    List<Node> choices = new ArrayList<>();
    for (int i = 0; i < SUBCLASSES; i++) {
      made.add(subclass("Sub" + i, "extends " + (i == 0 || dice.oneIn(2) ? "Base" : "Sub" + dice.below(i))));
      choices.add(
          statement("if (turn > @ && (k & 3) == @) return (Base) Sub@.create();", loadingTurn(), i, i));
    }
    made.add(statement("static Base makeBase(int k) {\n@return new Base(k, null);\n}", choices));
    made.add(statement("static final class Other implements Shape {\n"
            + "static Object create() { return new Other(); }\npublic @@}",
        method("int", false), statement("public @", method("long", false))));
    made.add(statement("static Shape makeShape(int k) {\n@return makeBase(k);\n}",
        statement("if (turn > @ && (k & 4) == 0) return (Shape) Other.create();", loadingTurn())));
    for (int i = 0; i < LATE_CLASSES; i++) {
      made.add(statement("static class Late@ {\nstatic @int value = ++intField / @;\n@}", i,
          dice.oneIn(2) ? "final " : "", dice.oneIn(8) ? "(turn - turn)" : "3",
          statement("static { baseField = (Base) Sub@.create(); }", dice.below(SUBCLASSES))));
    }
    return made;
  }

  private int loadingTurn() {
    return dice.oneIn(6) ? 0 : Schedule.lateTurn(dice, dice.below(Schedule.PHASES));
  }

  private Node base() {
    List<Node> fields = new ArrayList<>();
    for (String type : Types.join(Types.PRIMITIVE, List.of("Object")).stream().distinct().toList())
      fields.add(statement("@@ @;", dice.oneIn(8) ? "volatile " : "", type, Types.fieldOf(type)));
    return statement("static class Base implements Shape {\n@Base() {}\n"
            + "Base(int k, Object link) { intField = k; objectField = link; }\npublic @@}",
        fields, method("int", false), statement("public @", method("double", false)));
  }

  // create() returns Object, or else the verifier would load the class early to see that it is a Base.
  private Node subclass(String name, String parent) {
    List<Node> overrides = new ArrayList<>();
    for (String type : List.of("int", "long", "double"))
      if (!dice.oneIn(3))
        overrides.add(
            statement("public @@", dice.oneIn(6) ? "synchronized " : "", method(type, dice.oneIn(3))));
    return statement(
        "static class @ @ {\nstatic Object create() { return new @(); }\n@}", name, parent, name, overrides);
  }

  private Node method(String type, boolean callsSuper) {
    Scope scope = new Scope(dice, 8, List.of(), dice.below(Schedule.PHASES));
    scope.mayCallVirtuals = false;
    String parameter = scope.declare(type, true);
    return Node.fixed("@ @Method(@ @) { return @ + @; }\n", type, type, type, parameter,
        callsSuper ? "super." + type + "Method(" + parameter + ")" : parameter,
        new Expressions(scope).of(type, 2));
  }
}
