package driver;

import guest.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A command that runs batches in `folder`. It has hung if no program finishes within `patience`. */
record Vm(List<String> command, Path folder, Duration patience) {
  private static final Pattern COMPILATION = Pattern.compile(" *\\d+ +\\d+ [% ][s ][! ] [n ] \\d .*");

  /** The reference only interprets, so that a fault of its compilers is not laid on Cortado. */
  static Vm hotSpot(Path folder, Duration patience) {
    return new Vm(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xint",
                      "-XX:+UseSerialGC", "-XX:-StackTraceInThrowable", "-XX:-UsePerfData"),
        folder, patience);
  }

  List<String> commandFor(Path batch) {
    List<String> words = new ArrayList<>(command);
    String classes = Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString();
    words.addAll(List.of("-cp", classes, Runner.class.getName(), batch.toAbsolutePath().toString()));
    return words;
  }

  /** One outcome for each program up to the first that does not finish. */
  List<Outcome> run(List<Program> programs) {
    try {
      Path batch = Files.createTempFile(folder, "batch", "");
      Path log = Files.createTempFile(folder, "log", "");
      try {
        Program.writeBatch(programs, batch);
        Process process = new ProcessBuilder(commandFor(batch))
                              .directory(folder.toFile())
                              .redirectErrorStream(true)
                              .redirectOutput(log.toFile())
                              .start();
        return split(await(process, log), Files.readAllLines(log, StandardCharsets.ISO_8859_1), programs);
      } finally {
        Files.delete(batch);
        Files.delete(log);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private Outcome.End await(Process process, Path log) throws IOException, InterruptedException {
    // Only a finished program is progress: a VM that recompiles for ever prints for ever.
    for (long finished = 0; !process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS);) {
      long before = finished;
      finished = Files.readAllLines(log, StandardCharsets.ISO_8859_1)
                     .stream()
                     .filter(Runner.FINISHED::equals)
                     .count();
      if (finished > before)
        continue;
      process.destroyForcibly().waitFor();
      return Outcome.End.HUNG;
    }
    return process.exitValue() == 0 ? Outcome.End.FINISHED : Outcome.End.CRASHED;
  }

  private static List<Outcome> split(Outcome.End end, List<String> lines, List<Program> programs) {
    List<Outcome> outcomes = new ArrayList<>();
    List<String> output = new ArrayList<>();
    List<String> compilations = new ArrayList<>();
    for (String line : lines) {
      boolean isLast = outcomes.size() == programs.size() - 1;
      if (COMPILATION.matcher(line).matches()) {
        if (line.contains(" " + programs.get(outcomes.size()).name() + "."))
          compilations.add(line);
      } else if (line.equals(Runner.FINISHED) && !isLast) {
        outcomes.add(new Outcome(Outcome.End.FINISHED, output, compilations));
        output = new ArrayList<>();
        compilations = new ArrayList<>();
      } else {
        output.add(line);
      }
    }
    // The last program to start answers for the way that the process ended.
    boolean leftEarly = !output.remove(Runner.FINISHED) && end == Outcome.End.FINISHED;
    outcomes.add(new Outcome(leftEarly ? Outcome.End.CRASHED : end, output, compilations));
    return outcomes;
  }
}
