package driver;

import bytecode.Assembler;
import bytecode.BytecodeGenerator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import source.SourceCompiler;
import source.SourceGenerator;
import tree.Node;

/** A generator, and the way from its text to classes. */
enum Kind {
  SOURCE(SourceGenerator::generate, "Main.java"),
  BYTECODE(BytecodeGenerator::generate, "Main.asm");

  final LongFunction<Node> generator;
  final String fileName;

  Kind(LongFunction<Node> generator, String fileName) {
    this.generator = generator;
    this.fileName = fileName;
  }

  String nameOf(long seed) {
    return name().toLowerCase(Locale.ROOT) + seed;
  }

  /** From trees by name. Throws IllegalArgumentException if one is no program. */
  List<Program> build(Map<String, Node> trees) {
    Map<String, String> texts = new LinkedHashMap<>();
    trees.forEach((name, tree) -> texts.put(name, tree.text()));
    TreeMap<String, byte[]> classes = new TreeMap<>();
    if (this == SOURCE) {
      classes.putAll(SourceCompiler.compile(texts));
    } else {
      texts.forEach((name, text) -> classes.put(name + ".Main", Assembler.assemble(name, text)));
    }
    // '/' follows '.', so this range is the package.
    return trees.keySet()
        .stream()
        .map(name -> new Program(this, name, trees.get(name), classes.subMap(name + ".", name + "/")))
        .toList();
  }

  List<Program> generate(long first, long last) {
    Map<String, Node> trees = new LinkedHashMap<>();
    for (long seed = first; seed <= last; seed++) trees.put(nameOf(seed), generator.apply(seed));
    return build(trees);
  }
}
