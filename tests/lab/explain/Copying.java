package explained;

/** Spends its time in the VM's C++ for System.arraycopy, which has no frame. */
public class Copying {
  public static void main(String[] args) {
    int[] from = new int[500];
    int[] to = new int[500];
    for (int i = 0; i < 3_000_000; i++) System.arraycopy(from, 0, to, 0, from.length);
  }
}
