package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs generated programs on HotSpot and in each mode of Cortado. */
public final class Compare {
  private static final String USAGE = """
      usage: compare-generated [OPTION VALUE]... [VM FLAG]...
        --seeds FIRST-LAST  the programs to run (1-100)
        --kinds LIST        of source,bytecode (both)
        --modes LIST        of %s (all)
        --shrink SECONDS    the time for shrinking each of the first three failures (300)
        --output FOLDER     where failures are saved
        --vm FILE           the launcher to test
      Exits with 1 if a program differs, crashes or hangs."""
      .formatted(String.join(",", Modes.FLAGS.keySet()));
  private static final int BATCH_SIZE = 100;
  private static final int MOST_SHRUNK = 3;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Map<String, String> options = new HashMap<>(Map.of("--seeds", "1-100", "--kinds",
      "source,bytecode", "--modes", String.join(",", Modes.FLAGS.keySet()), "--shrink", "300", "--output",
      "generated-failures", "--vm", "cortado"));
  private final List<Kind> kinds = new ArrayList<>();
  private final Map<String, Vm> vms = new LinkedHashMap<>();
  private final Path output;
  private final Vm reference;
  private final long firstSeed;
  private final long lastSeed;
  private final Duration shrinkingTime;
  private int failures;

  private Compare(String[] args) {
    List<String> extraFlags = new ArrayList<>();
    for (int i = 0; i < args.length; i++) {
      if (options.containsKey(args[i]) && i + 1 < args.length) {
        options.put(args[i], args[++i]);
      } else if (args[i].matches("-[^-].*")) {
        extraFlags.add(args[i]);
      } else {
        throw new IllegalArgumentException("Unknown or incomplete option " + args[i]);
      }
    }
    String[] seeds = options.get("--seeds").split("-", 2);
    firstSeed = Long.parseLong(seeds[0]);
    lastSeed = Long.parseLong(seeds[seeds.length - 1]);
    if (lastSeed < firstSeed)
      throw new IllegalArgumentException("No seeds in " + options.get("--seeds"));
    shrinkingTime = Duration.ofSeconds(Long.parseLong(options.get("--shrink")));
    output = Path.of(options.get("--output")).toAbsolutePath();
    reference = Vm.hotSpot(output, PATIENCE);
    for (String kind : options.get("--kinds").split(","))
      kinds.add(Kind.valueOf(kind.toUpperCase(Locale.ROOT)));
    for (String mode : options.get("--modes").split(",")) {
      if (!Modes.FLAGS.containsKey(mode))
        throw new IllegalArgumentException("Unknown mode " + mode);
      List<String> command = new ArrayList<>(
          List.of(Path.of(options.get("--vm")).toAbsolutePath().toString(), "-XX:+PrintCompilation"));
      command.addAll(Modes.FLAGS.get(mode));
      command.addAll(extraFlags);
      vms.put(mode, new Vm(command, output, PATIENCE));
    }
  }

  public static void main(String[] args) throws IOException {
    System.exit(run(args));
  }

  static int run(String... args) throws IOException {
    Compare compare;
    try {
      compare = new Compare(args);
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + USAGE);
      return 2;
    }
    Files.createDirectories(compare.output);
    for (Kind kind : compare.kinds) compare.check(kind);
    return compare.failures == 0 ? 0 : 1;
  }

  private void check(Kind kind) throws IOException {
    Map<String, Tally> tallies = new LinkedHashMap<>();
    for (long first = firstSeed; first <= lastSeed; first += BATCH_SIZE) {
      Comparison comparison =
          new Comparison(reference, kind.generate(first, Math.min(lastSeed, first + BATCH_SIZE - 1)));
      for (String mode : vms.keySet()) {
        Tally tally = tallies.computeIfAbsent(mode, unused -> new Tally());
        for (Comparison.Failure failure : comparison.check(vms.get(mode), tally)) report(mode, failure);
      }
      System.out.println("ran the batch from " + kind.nameOf(first));
    }
    tallies.forEach(
        (mode, tally)
            -> System.out.printf("%-8s %-11s %s%n", kind.name().toLowerCase(Locale.ROOT), mode, tally));
  }

  private void report(String mode, Comparison.Failure failure) throws IOException {
    Path folder = output.resolve(failure.program().name() + "-" + mode);
    Outcome.End end = failure.actual().end();
    System.out.println((end == Outcome.End.FINISHED ? "DIFFERS" : end) + ": sh " + folder.resolve("command"));
    Reproducer reproducer = new Reproducer(reference, vms.get(mode), failure);
    reproducer.save(folder);
    if (++failures > MOST_SHRUNK)
      return;
    Comparison.Failure shrunk = reproducer.shrink(shrinkingTime);
    reproducer.save(folder);
    System.out.printf("  shrunk from %d to %d characters%n", failure.program().tree().text().length(),
        shrunk.program().tree().text().length());
  }
}
