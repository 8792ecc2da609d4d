package bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import tree.Budget;
import tree.Dice;

/** The locals and operand stack at one point of a generated method. A type is its mnemonics' first letter. */
final class Frame {
  static final String TYPES = "i i i l l f d a";
  /** On the stack, an object whose constructor has not run. */
  static final String UNINITIALIZED = "u";

  record Local(String type, int slot, boolean isAssignable) {}

  /** Its parameters and result are descriptors. A method calls only those made before it. */
  record Callee(String name, List<String> parameters, String result, int work) {
    String descriptor() {
      return "(" + String.join("", parameters) + ")" + result;
    }
  }

  /** A label that code may jump forward to, with the stack that it expects. */
  record Exit(String label, String stack) {}

  final Dice dice;
  final Budget budget;
  final List<Callee> callees;
  final int phase;
  final boolean allowsSubroutines;
  final List<Local> locals = new ArrayList<>();
  List<Exit> exits = new ArrayList<>();
  String stack = "";
  /** Null where code must not return. */
  String returnType;
  boolean isInTry;
  private int nextSlot;
  private int labels;

  Frame(Dice dice, int work, List<Callee> callees, int phase, boolean allowsSubroutines) {
    this.dice = dice;
    this.budget = new Budget(work);
    this.callees = callees;
    this.phase = phase;
    this.allowsSubroutines = allowsSubroutines;
  }

  static int width(String type) {
    return type.equals("l") || type.equals("d") ? 2 : 1;
  }

  static String typeOf(String descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'J' -> "l";
      case 'F' -> "f";
      case 'D' -> "d";
      case 'L' -> "a";
      default -> "i";
    };
  }

  static String descriptorOf(String type) {
    return switch (type) {
      case "l" -> "J";
      case "a" -> "Ljava/lang/Object;";
      default -> type.toUpperCase();
    };
  }

  /** For an int, often a narrower type, to which the VM must cut the value. */
  String storageOf(String type) {
    return type.equals("i") ? dice.word("I Z B C S") : descriptorOf(type);
  }

  String newLabel() {
    return "L" + labels++;
  }

  int reserve(int slots) {
    nextSlot += slots;
    return nextSlot - slots;
  }

  int declare(String type, boolean isAssignable) {
    locals.add(new Local(type, reserve(width(type)), isAssignable));
    return nextSlot - width(type);
  }

  /** The slot of a local of that type, or -1. */
  int local(String type, boolean toAssign) {
    List<Local> found =
        locals.stream().filter(l -> l.type.equals(type) && (l.isAssignable || !toAssign)).toList();
    return found.isEmpty() ? -1 : dice.pick(found).slot;
  }

  boolean takesRisk() {
    return dice.oneIn(isInTry ? 3 : 150);
  }

  /** Frees the body's slots afterwards, so that later code gives them other types. */
  <T> T nested(Supplier<T> body) {
    int declared = locals.size();
    int slot = nextSlot;
    T made = body.get();
    locals.subList(declared, locals.size()).clear();
    nextSlot = slot;
    return made;
  }

  /** Makes code that runs with these types on top of the stack. */
  <T> T above(String types, Supplier<T> body) {
    return withStack(stack + types, body);
  }

  <T> T withStack(String types, Supplier<T> body) {
    String before = stack;
    stack = types;
    T made = body.get();
    stack = before;
    return made;
  }

  /** Makes code that only an exception can leave early. */
  <T> T sealed(Supplier<T> body) {
    List<Exit> outerExits = exits;
    String outerReturnType = returnType;
    exits = new ArrayList<>();
    returnType = null;
    T made = body.get();
    exits = outerExits;
    returnType = outerReturnType;
    return made;
  }
}
