package driver;

import java.util.List;

/** Counts how far the programs of one mode got into compiled code. */
final class Tally {
  private static final String RETIRED = "made not entrant";
  int programs;
  int failures;
  int compiledPrograms;
  int retiredPrograms;
  long compilations;
  long loopEntries;
  long retirements;

  void add(Outcome outcome) {
    List<String> lines = outcome.compilations();
    long retired = lines.stream().filter(line -> line.endsWith(RETIRED)).count();
    programs++;
    if (!lines.isEmpty())
      compiledPrograms++;
    if (retired > 0)
      retiredPrograms++;
    compilations += lines.size() - retired;
    loopEntries += lines.stream().filter(line -> line.contains(" @ ")).count();
    retirements += retired;
  }

  @Override
  public String toString() {
    return String.format("%d programs, %d failed; %d compilations in %d programs, %d of them at a loop; %d "
                         + "retired in %d programs",
        programs, failures, compilations, compiledPrograms, loopEntries, retirements, retiredPrograms);
  }
}
