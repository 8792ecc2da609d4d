package source;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Runs javac in this process and in memory, on many programs at once. */
public final class SourceCompiler {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-nowarn", "-Xlint:none", "--limit-modules", "java.base");

  private SourceCompiler() {}

  /** From sources by package to class files by name. Throws IllegalArgumentException if javac refuses one. */
  public static Map<String, byte[]> compile(Map<String, String> sources) {
    List<JavaFileObject> units = new ArrayList<>();
    sources.forEach(
        (name, text)
            -> units.add(new SimpleJavaFileObject(uri(name + "/Main.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreErrors) {
            return "package " + name + "; " + text;
          }
        }));
    Map<String, byte[]> classes = new TreeMap<>();
    JavaFileManager files = new ForwardingJavaFileManager<>(FILES) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return classFile(name, classes);
      }
    };
    StringWriter errors = new StringWriter();
    if (!JAVAC.getTask(errors, files, null, OPTIONS, null, units).call())
      throw new IllegalArgumentException(errors.toString());
    return classes;
  }

  private static URI uri(String path) {
    return URI.create("memory:///" + path);
  }

  private static JavaFileObject classFile(String name, Map<String, byte[]> classes) {
    return new SimpleJavaFileObject(uri(name), JavaFileObject.Kind.CLASS) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            classes.put(name, toByteArray());
          }
        };
      }
    };
  }
}
