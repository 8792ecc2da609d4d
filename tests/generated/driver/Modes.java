package driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ways to run Cortado. Switches share a mode where neither hides the other. */
final class Modes {
  static final Map<String, List<String>> FLAGS = new LinkedHashMap<>();

  static {
    add("interpreter", "-Xint");
    add("default", ""); // The template JIT is the highest tier, so this is -XX:TieredStopAtLevel=1 too.
    add("eager", "-Xcomp");
    add("hasty", "-XX:CompileThreshold=1 -XX:UseAVX=0 -XX:TLABSize=64");
    add("cramped", "-XX:CompileThreshold=20 -XX:ReservedCodeCacheSize=512k");
    add("loops", "-XX:+StressOnStackReplacement -XX:StressGcEveryPoll=5003");
    add("collecting", "-XX:CompileThreshold=50 -XX:StressGcEvery=2003 -XX:+VerifyHeap");
  }

  private Modes() {}

  private static void add(String name, String flags) {
    FLAGS.put(name, flags.isEmpty() ? List.of() : List.of(flags.split(" ")));
  }
}
