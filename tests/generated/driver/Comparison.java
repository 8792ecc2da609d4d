package driver;

import java.util.ArrayList;
import java.util.List;

/** Finds the programs of a batch on which a VM differs from the reference. */
final class Comparison {
  /** `batch` is what the process had run, and ends with the program that failed. */
  record Failure(List<Program> batch, Outcome expected, Outcome actual) {
    Program program() {
      return batch.get(batch.size() - 1);
    }
  }

  private final List<Program> programs;
  private final List<Outcome> expected;

  /** A program that the reference cannot verify and finish is a fault of the generator. */
  Comparison(Vm reference, List<Program> programs) {
    this.programs = programs;
    expected = reference.run(programs);
    Outcome last = expected.get(expected.size() - 1);
    if (last.end() != Outcome.End.FINISHED)
      throw new IllegalArgumentException(
          "HotSpot on " + programs.get(expected.size() - 1).name() + ": " + last);
  }

  List<Failure> check(Vm vm, Tally tally) {
    List<Failure> failures = new ArrayList<>();
    for (int next = 0; next < programs.size();) {
      int first = next;
      for (Outcome actual : vm.run(programs.subList(first, programs.size()))) {
        tally.add(actual);
        Outcome wanted = expected.get(next++);
        if (!actual.matches(wanted))
          failures.add(new Failure(programs.subList(first, next), wanted, actual));
      }
    }
    tally.failures += failures.size();
    return failures;
  }
}
