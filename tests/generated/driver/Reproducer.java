package driver;

import driver.Comparison.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tree.Node;
import tree.Shrinker;

/** Shrinks a failure, and saves it with the command that shows it. */
final class Reproducer {
  private final Vm reference;
  private final Vm vm;
  private Failure failure;

  Reproducer(Vm reference, Vm vm, Failure failure) {
    this.reference = reference;
    this.vm = vm;
    this.failure = failure;
  }

  /** A failure that needs the programs before it in its batch stays as it is. */
  Failure shrink(Duration allowed) {
    Instant deadline = Instant.now().plus(allowed);
    Node tree = failure.program().tree();
    if (stillFails(tree))
      Shrinker.shrink(tree, smaller -> Instant.now().isBefore(deadline) && stillFails(smaller));
    return failure;
  }

  private boolean stillFails(Node tree) {
    Program program = failure.program();
    Comparison comparison;
    try {
      comparison = new Comparison(reference, program.kind().build(Map.of(program.name(), tree)));
    } catch (IllegalArgumentException invalid) {
      return false;
    }
    List<Failure> found = comparison.check(vm, new Tally());
    if (found.isEmpty() || found.get(0).actual().end() != failure.actual().end())
      return false;
    failure = found.get(0);
    return true;
  }

  void save(Path folder) throws IOException {
    Files.createDirectories(folder);
    Program program = failure.program();
    Path batch = folder.resolve("batch");
    Program.writeBatch(failure.batch(), batch);
    Files.writeString(folder.resolve(program.kind().fileName), program.tree().text());
    for (Map.Entry<String, byte[]> entry : program.classes().entrySet())
      Files.write(folder.resolve(entry.getKey() + ".class"), entry.getValue());
    Files.writeString(folder.resolve("expected"), failure.expected().toString());
    Files.writeString(folder.resolve("actual"), failure.actual().toString());
    String command = vm.commandFor(batch)
                         .stream()
                         .map(word -> "'" + word.replace("'", "'\\''") + "'")
                         .collect(Collectors.joining(" "));
    Files.writeString(folder.resolve("command"), command + "\n");
  }
}
