package source;

import java.util.List;
import java.util.stream.Stream;
import tree.Dice;
import tree.Node;

/**
 * The types of generated Java, by name. So that most code runs to its end, only a value of type Object may be
 * null, and every array has at least LENGTH elements; code that is meant to throw makes its own exceptions.
 */
final class Types {
  static final int LENGTH = 8;
  static final List<String> INTEGRAL = List.of("int", "int", "int", "long", "long", "byte", "char", "short");
  static final List<String> NUMERIC = join(INTEGRAL, List.of("float", "double", "double"));
  static final List<String> PRIMITIVE = join(NUMERIC, List.of("boolean"));
  static final List<String> ARRAYS =
      join(PRIMITIVE.stream().map(type -> type + "[]").toList(), List.of("Object[]", "Base[]", "int[][]"));
  static final List<String> CLASSES = List.of("Base", "Base", "Shape", "Object");

  private Types() {}

  static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static String any(Dice dice) {
    return dice.pick(dice.oneIn(3) ? dice.oneIn(2) ? ARRAYS : CLASSES : PRIMITIVE);
  }

  static boolean isArray(String type) {
    return type.endsWith("]");
  }

  static String elementOf(String array) {
    return array.substring(0, array.length() - 2);
  }

  /** The name of the static field, or of Base's field, that has this type. */
  static String fieldOf(String type) {
    return type.toLowerCase().replace("[]", "Array") + "Field";
  }

  static String newArray(String type, Object length) {
    if (type.equals("Base[]"))
      return "bases(" + length + ")";
    if (type.equals("int[][]"))
      return "new int[" + length + "][" + LENGTH + "]";
    return "new " + elementOf(type) + "[" + length + "]";
  }

  static Node expression(String type, String template, Object... parts) {
    return Node.of(type, simplest(type), template, parts);
  }

  static String simplest(String type) {
    return switch (type) {
      case "boolean" -> "true";
      case "int" -> "1";
      case "long" -> "1L";
      case "float" -> "1f";
      case "double" -> "1d";
      case "byte", "char", "short" -> "((" + type + ") 1)";
      case "Base", "Shape", "Object" -> "new Base()";
      default -> "(" + newArray(type, LENGTH) + ")";
    };
  }

  static String literal(String type, Dice dice) {
    return switch (type) {
      case "boolean" -> dice.word("true false");
      case "int" -> "(" + dice.edgeInt() + ")";
      case "long" -> "(" + dice.edgeLong() + "L)";
      case "float" -> floating(Float.toString(dice.edgeFloat()), "f");
      case "double" -> floating(Double.toString(dice.edgeDouble()), "d");
      default -> "((" + type + ") " + dice.edgeInt() + ")";
    };
  }

  private static String floating(String number, String suffix) {
    return "(" + number.replace("NaN", "0f / 0").replace("Infinity", "1f / 0") + suffix + ")";
  }
}
