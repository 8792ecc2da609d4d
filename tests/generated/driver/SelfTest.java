package driver;

import static tree.Node.statement;

import driver.Comparison.Failure;
import driver.Outcome.End;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tree.Node;
import tree.Shrinker;

/** Tests the comparison and the shrinker. The stand-in for a faulty VM is HotSpot with a property set. */
public final class SelfTest {
  private static final String IF_FAULTY = "if (Boolean.getBoolean(\"faulty\")) ";
  private static final String WRONG_SUM = IF_FAULTY + "guest.Checksum.add(1);";
  private static final Duration AMPLE = Duration.ofMinutes(2);

  private final Path folder;
  private final Vm reference;

  private SelfTest(Path folder) {
    this.folder = folder;
    reference = Vm.hotSpot(folder, AMPLE);
  }

  public static void main(String[] args) throws Exception {
    SelfTest test = new SelfTest(Files.createDirectories(Path.of(args[0]).toAbsolutePath()));
    test.blamesTheRightProgramsAndGoesOn();
    test.stopsAHang();
    test.refusesAProgramThatHotSpotDoesNotFinish();
    test.savesASmallProgramThatStillFails();
    test.keepsTheBatchIfTheFailureNeedsIt();
    test.exitStatusTellsOfFailure();
    seedAloneDecidesTheProgram();
    shrinksGeneratedPrograms(Kind.BYTECODE, "dup2_x2");
    shrinksGeneratedPrograms(Kind.SOURCE, ">>>");
  }

  private static void expect(Object expected, Object actual) {
    if (!Objects.equals(expected, actual))
      throw new AssertionError("expected " + expected + ", found " + actual);
  }

  private Vm faultyVm(Duration patience) {
    List<String> command = new ArrayList<>(reference.command());
    command.add("-Dfaulty=true");
    return new Vm(command, folder, patience);
  }

  private static Node program(Node... body) {
    return Node.fixed("class Main { static void run() {\n@guest.Checksum.print(); } }", List.of(body));
  }

  /** They are named p0, p1 and so on. */
  private static List<Program> programs(String... bodies) {
    Map<String, Node> trees = new LinkedHashMap<>();
    for (String body : bodies) trees.put("p" + trees.size(), program(statement(body)));
    return Kind.SOURCE.build(trees);
  }

  private List<Failure> failuresOf(List<Program> programs, Duration patience) {
    return new Comparison(reference, programs).check(faultyVm(patience), new Tally());
  }

  private void blamesTheRightProgramsAndGoesOn() {
    List<Program> programs = programs("", WRONG_SUM, "", IF_FAULTY + "Runtime.getRuntime().halt(134);", "",
        IF_FAULTY + "System.exit(0);", IF_FAULTY + "throw new Error();", WRONG_SUM);
    expect(List.of("p1 FINISHED", "p3 CRASHED", "p5 CRASHED", "p6 CRASHED", "p7 FINISHED"),
        failuresOf(programs, AMPLE).stream().map(f -> f.program().name() + " " + f.actual().end()).toList());
  }

  private void stopsAHang() {
    List<Program> programs =
        programs(IF_FAULTY + "while (true) java.util.concurrent.locks.LockSupport.park();");
    expect(End.HUNG, failuresOf(programs, Duration.ofMillis(500)).get(0).actual().end());
  }

  private void refusesAProgramThatHotSpotDoesNotFinish() {
    List<Program> unverifiable =
        Kind.BYTECODE.build(Map.of("p", Node.fixed(".version 49, .method static run ()V, pop, return")));
    try {
      new Comparison(reference, unverifiable);
    } catch (IllegalArgumentException refusal) {
      expect(true, refusal.getMessage().contains("VerifyError"));
      return;
    }
    throw new AssertionError("compared an invalid program");
  }

  private void savesASmallProgramThatStillFails() throws Exception {
    Node declaration = statement("int x = @;", Node.of("int", "1", "6 * 7"));
    Node fault = statement(IF_FAULTY + "guest.Checksum.add(x);");
    Node tree =
        program(declaration, statement("x++;"), statement("if (x > 0) {\n@@}", statement("x--;"), fault));
    Failure failure = failuresOf(Kind.SOURCE.build(Map.of("p", tree)), AMPLE).get(0);
    Reproducer reproducer = new Reproducer(reference, faultyVm(AMPLE), failure);
    Failure shrunk = reproducer.shrink(AMPLE);
    Path saved = folder.resolve("it's saved");
    reproducer.save(saved);
    expect(program(statement("int x = 1;"), fault).text(), Files.readString(saved.resolve("Main.java")));
    Process shown = new ProcessBuilder("sh", saved.resolve("command").toString()).start();
    expect(shrunk.actual().output().get(0), shown.inputReader().readLine());
    expect(0, shown.waitFor());
  }

  private void keepsTheBatchIfTheFailureNeedsIt() {
    List<Program> programs = programs(
        "System.setProperty(\"armed\", \"true\");", "if (Boolean.getBoolean(\"armed\")) " + WRONG_SUM);
    Failure failure = failuresOf(programs, AMPLE).get(0);
    expect(programs, new Reproducer(reference, faultyVm(AMPLE), failure).shrink(AMPLE).batch());
  }

  private void exitStatusTellsOfFailure() throws Exception {
    // `true` ends well, but without having run anything.
    expect(1,
        Compare.run("--vm", "/bin/true", "--output", folder.toString(), "--kinds", "bytecode", "--seeds", "1",
            "--modes", "default", "--shrink", "0"));
    expect(2, Compare.run("--seeds", "2-1"));
  }

  private static void seedAloneDecidesTheProgram() {
    for (Kind kind : Kind.values()) {
      expect(kind.generator.apply(5).text(), kind.generator.apply(5).text());
      expect(false, kind.generator.apply(5).text().equals(kind.generator.apply(6).text()));
    }
  }

  private static void shrinksGeneratedPrograms(Kind kind, String culprit) {
    long seed = 1;
    while (!kind.generator.apply(seed).text().contains(culprit)) seed++;
    Node tree = kind.generator.apply(seed);
    String shrunk =
        Shrinker.shrink(tree, smaller -> smaller.text().contains(culprit) && builds(kind, smaller)).text();
    expect(true, shrunk.contains(culprit));
    if (shrunk.length() > tree.text().length() / 8)
      throw new AssertionError("still large:\n" + shrunk);
  }

  private static boolean builds(Kind kind, Node tree) {
    try {
      kind.build(Map.of("p", tree));
      return true;
    } catch (IllegalArgumentException invalid) {
      return false;
    }
  }
}
