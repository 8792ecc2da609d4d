package driver;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tree.Node;

/** A generated program, whose classes are in the package `name`. */
record Program(Kind kind, String name, Node tree, Map<String, byte[]> classes) {
  /** In the form that guest.Runner reads. */
  static void writeBatch(List<Program> programs, Path file) throws IOException {
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(programs.size());
      for (Program program : programs) {
        out.writeUTF(program.name + ".Main");
        out.writeInt(program.classes.size());
        for (Map.Entry<String, byte[]> entry : program.classes.entrySet()) {
          out.writeUTF(entry.getKey());
          out.writeInt(entry.getValue().length);
          out.write(entry.getValue());
        }
      }
    }
  }
}
