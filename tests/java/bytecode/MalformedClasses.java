// Damaged class files give ClassFormatError or UnsupportedClassVersionError, never a crash.

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

public class MalformedClasses {
  static String define(byte[] bytes) {
    try {
      new Space().define(null, bytes);
      return "accepted";
    } catch (Throwable t) {
      return t.getClass().getSimpleName();
    }
  }

  static Asm good() { return new Asm(61, "Sample").field(Asm.PRIVATE, "x:J").constructor(); }

  static void check(String label, Asm asm) { print(label, define(asm.bytes())); }

  static void patched(String label, int at, int... values) {
    byte[] bytes = good().bytes();
    for (int i = 0; i < values.length; i++) bytes[at + i] = (byte) values[i];
    print(label, define(bytes));
  }

  static void withEntry(String label, int version, Asm.Buf entry) {
    Asm asm = new Asm(version, "Sample");
    asm.utf("first");
    asm.entry(entry);
    check(label, asm);
  }

  public static void main(String[] args) throws Throwable {
    check("control", good());
    byte[] whole = good().bytes();
    Set<String> outcomes = new TreeSet<>();
    for (int length = 0; length < whole.length; length++) outcomes.add(define(Arrays.copyOf(whole, length)));
    print("cut at every length", outcomes);
    print("trailing byte", define(Arrays.copyOf(whole, whole.length + 1)));
    patched("magic", 3, 0);
    for (int major : new int[] {44, 45, 52, 61, 62, 255}) patched("major " + major, 7, major);
    patched("minor 1", 5, 1);
    patched("preview minor", 4, 255, 255);
    patched("empty pool", 8, 0, 0);
    patched("oversized pool", 8, 255, 255);
    withEntry("unknown tag", 61, Asm.tag(2).u2(1));
    withEntry("index out of range", 61, Asm.tag(7).u2(900));
    withEntry("index zero", 61, Asm.tag(8).u2(0));
    withEntry("entry of the wrong kind", 61, Asm.tag(10).u2(1).u2(1));
    withEntry("raw zero in text", 61, Asm.tag(1).u2(1).u1(0));
    withEntry("four-byte text", 61, Asm.tag(1).u2(4).u4(0xF09F9880));
    withEntry("handle kind", 61, Asm.tag(15).u1(10).u2(1));
    withEntry("method type too early", 50, Asm.tag(16).u2(1));
    for (String field : List.of("x:J", "x:I", "a;b:I", "a b-c:I", "y:V", "y:Lopen", "y:II",
             "y:"
                 + "[".repeat(255) + "I",
             "y:"
                 + "[".repeat(256) + "I"))
      check("field " + (field.length() > 20 ? "with " + (field.length() - 3) + " dimensions" : field),
          good().field(0, field));
    check("public private field", good().field(3, "y:I"));
    check("final volatile field", good().field(0x50, "y:I"));
    for (String method : List.of("<init>:()V", "<init>:()I", "<other>:()V", "m:(V)V", "m:()", "m:I"))
      check("method " + method, good().method(Asm.PUBLIC, method, "return"));
    for (int n : new int[] {127, 128})
      check(n + " long parameters",
          good().limits(1, 300).method(Asm.ENTRY,
              "m:("
                  + "J".repeat(n) + ")V",
              "return"));
    check("no code", good().method(Asm.PUBLIC, "m:()V"));
    check("empty code", good().method(Asm.PUBLIC, "m:()V", "start:"));
    check("abstract with code", good().method(Asm.ABSTRACT, "m:()V", "return"));
    check("abstract final", good().method(Asm.ABSTRACT | Asm.FINAL, "m:()V"));
    check("static constructor", good().method(Asm.STATIC, "<init>:(I)V", "return"));
    check("instance initialiser", good().method(0, "<clinit>:()V", "return"));
    check("empty handler range", good().method(0, "m:()V", "a: return .catch a a a any"));
    check("no superclass", new Asm(61, Asm.CLASS, "Sample", null));
    check("array superclass", new Asm(61, Asm.CLASS, "Sample", "[I"));
    check("final interface", new Asm(61, Asm.INTERFACE | Asm.FINAL, "Sample", "java/lang/Object"));
    check("interface with a superclass", new Asm(61, Asm.INTERFACE, "Sample", "java/lang/Number"));
    check("interface instance field",
        new Asm(61, Asm.INTERFACE, "Sample", "java/lang/Object").field(Asm.PUBLIC, "x:I"));
    check("default method too early",
        new Asm(51, Asm.INTERFACE, "Sample", "java/lang/Object").method(Asm.PUBLIC, "m:()V", "return"));
    check("repeated interface",
        new Asm(61, Asm.CLASS, "Sample", "java/lang/Object", "java/lang/Cloneable", "java/lang/Cloneable"));
    Asm odd = good();
    odd.declare(odd.fields, 0, "y:I").u2(1).add(odd.attribute("Unheard", new Asm.Buf().u4(-1)));
    check("unknown attribute", odd);
  }

  static void print(String label, Object value) { System.out.println(label + ": " + value); }
}
