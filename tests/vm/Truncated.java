import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Counts the kinds of access to a mapped file that throw InternalError once the file is empty. */
public class Truncated {
  static final int SIZE = 4096;
  static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());

  public static void main(String[] args) throws Exception {
    Path path = Files.createTempFile("truncated", null);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      Files.delete(path);
      ByteBuffer map = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
      List<Runnable> accesses = List.of(
          () -> map.get(1), () -> map.getLong(8), () -> map.putShort(2, (short) 1), () -> map.putDouble(8, 1),
          () -> INTS.setVolatile(map, 0, 1), () -> INTS.compareAndSet(map, 0, 1, 2), () -> INTS.getAndAdd(map, 0, 1),
          () -> map.get(0, new byte[100]), () -> map.put(0, new byte[100]), () -> map.asIntBuffer().get(new int[100]));
      for (int i = 0; i < 2000; i++) accesses.forEach(Runnable::run);
      file.setLength(0);
      System.out.println(faultsAmong(accesses) + " of " + accesses.size() + " fault");
      file.setLength(SIZE);
      System.out.println(faultsAmong(accesses) + " once it has grown again");
    }
  }

  static int faultsAmong(List<Runnable> accesses) {
    int faults = 0;
    for (Runnable access : accesses) {
      try {
        access.run();
      } catch (InternalError e) {
        faults++;
      }
    }
    return faults;
  }
}
