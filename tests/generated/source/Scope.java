package source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import tree.Budget;
import tree.Dice;

/** What code may use at one point of a generated method. */
final class Scope {
  record Variable(String type, String name, boolean isAssignable) {}

  /** A method calls only those made before it, which is why programs end. */
  record Callee(String type, String name, List<String> parameters, int work) {}

  final Dice dice;
  final Budget budget;
  final List<Callee> callees;
  final int phase;
  final List<Variable> variables = new ArrayList<>();
  final List<String> loopLabels = new ArrayList<>();
  boolean mayCallVirtuals = true;
  boolean isInTry;
  /** Null where a return would cut the phase short. */
  String returnType;
  private int names;

  Scope(Dice dice, int work, List<Callee> callees, int phase) {
    this.dice = dice;
    this.budget = new Budget(work);
    this.callees = callees;
    this.phase = phase;
  }

  String newName(String prefix) {
    return prefix + names++;
  }

  String declare(String type, boolean isAssignable) {
    String name = newName("v");
    variables.add(new Variable(type, name, isAssignable));
    return name;
  }

  /** A local variable if there is one, and now and then the static field. */
  String variable(String type, boolean toAssign) {
    List<Variable> found =
        variables.stream().filter(v -> v.type.equals(type) && (v.isAssignable || !toAssign)).toList();
    return found.isEmpty() || dice.oneIn(10) ? "Main." + Types.fieldOf(type) : dice.pick(found).name;
  }

  /** Favours the types that local variables have. */
  String likelyType(List<String> among) {
    String type = variables.isEmpty() ? "" : dice.pick(variables).type;
    return among.contains(type) ? type : dice.pick(among);
  }

  boolean takesRisk() {
    return dice.oneIn(isInTry ? 4 : 150);
  }

  <T> T nested(Supplier<T> body) {
    int declared = variables.size();
    T made = body.get();
    variables.subList(declared, variables.size()).clear();
    return made;
  }
}
