package driver;

import java.util.List;

/** What one program printed and how it ended. `compilations` are the VM's lines about its methods. */
record Outcome(End end, List<String> output, List<String> compilations) {
  enum End { FINISHED, CRASHED, HUNG }

  boolean matches(Outcome expected) {
    return end == expected.end && output.equals(expected.output);
  }

  @Override
  public String toString() {
    return end + "\n" + String.join("\n", output) + "\n";
  }
}
