import java.io.BufferedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Usage: WriteJar JAR EMPTY-ENTRIES PLACE-OF-ECHO MANIFEST-LINE... */
public class WriteJar {
  public static void main(String[] args) throws Exception {
    try (var jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(args[0]))))) {
      jar.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
      for (int i = 3; i < args.length; i++) jar.write((args[i] + "\n").getBytes());
      for (int i = Integer.parseInt(args[1]); i > 0; i--) jar.putNextEntry(new ZipEntry("empty" + i));
      jar.putNextEntry(new ZipEntry(args[2]));
      Files.copy(Path.of("Echo.class"), jar);
    }
  }
}
