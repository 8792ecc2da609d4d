// Dekker's test: each thread writes its own variable and reads the other's. Of any two such steps,
// at least one sees the other's write (JLS 17.4.4).

public class StoreBuffering {
  static final int ROUNDS = 12;
  static final int STEPS = Variables.LARGEST / ROUNDS;

  public static void main(String[] args) throws Exception {
    for (Variables variables : Variables.consistent()) {
      // The values only grow, so the threads need not keep in step.
      int[][] seen = new int[2][Variables.LARGEST + 1];
      Race.run(2, ROUNDS, (id, round) -> {
        int[] own = seen[id];
        for (int i = round * STEPS + 1; i <= (round + 1) * STEPS; i++) {
          variables.write(id, i);
          own[i] = variables.read(1 - id);
        }
      });
      int forbidden = 0;
      for (int i = 1; i <= Variables.LARGEST; i++) {
        int missed = seen[0][i] + 1;
        if (missed <= Variables.LARGEST && seen[1][missed] < i) forbidden++;
      }
      System.out.println(variables.getClass().getSimpleName() + ": " + forbidden + " forbidden outcomes");
    }
  }
}
