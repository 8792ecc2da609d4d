package bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/**
 * Writes the class Main from text, and computes its stack maps. Lines and commas separate instructions,
 * "label:",
 * ".version n", ".field [static] name type", ".method [static] [synchronized] name type" and
 * ".catch from to handler type".
 */
public final class Assembler implements Opcodes {
  private static final int GOTO_W = 200;
  private static final int JSR_W = 201;

  private final String className;
  private final Map<String, Label> labels = new HashMap<>();
  private ClassWriter writer;
  private MethodVisitor code;

  private Assembler(String className) {
    this.className = className;
  }

  /** Throws IllegalArgumentException if the text makes no class. */
  public static byte[] assemble(String packageName, String text) {
    Assembler assembler = new Assembler(packageName + "/Main");
    try {
      for (String member : text.split("(?=\\.method)")) {
        List<String> lines = new ArrayList<>(List.of(member.split("[,\n]")));
        lines.replaceAll(String::strip);
        lines.removeIf(String::isEmpty);
        // ASM computes right stack maps only if it knows the handlers before the code.
        lines.subList(1, lines.size()).sort(Comparator.comparing(line -> !line.startsWith(".catch")));
        for (String line : lines) assembler.add(line.split(" "));
      }
      assembler.endMethod();
      return assembler.writer.toByteArray();
    } catch (RuntimeException | ReflectiveOperationException | AssertionError e) {
      throw new IllegalArgumentException(packageName, e);
    }
  }

  private Label label(String name) {
    return labels.computeIfAbsent(name, unused -> new Label());
  }

  private String owner(String name) {
    return name.equals("Main") ? className : name;
  }

  private void add(String[] words) throws ReflectiveOperationException {
    int last = words.length - 1;
    switch (words[0]) {
      case ".version" -> begin(Integer.parseInt(words[1]));
      case ".field" -> writer.visitField(access(words), words[last - 1], words[last], null, null);
      case ".method" -> {
        endMethod();
        code = writer.visitMethod(access(words), words[last - 1], words[last], null, null);
      }
      case ".catch" ->
        code.visitTryCatchBlock(
            label(words[1]), label(words[2]), label(words[3]), words[4].equals("any") ? null : words[4]);
      case "goto_w" -> code.visitJumpInsn(GOTO_W, label(words[1]));
      case "jsr_w" -> code.visitJumpInsn(JSR_W, label(words[1]));
      default -> {
        if (words[0].endsWith(":")) {
          code.visitLabel(label(words[0].replace(":", "")));
        } else {
          instruction(Opcodes.class.getField(words[0].toUpperCase(Locale.ROOT)).getInt(null), words);
        }
      }
    }
  }

  private static int access(String[] words) {
    return (Arrays.asList(words).contains("static") ? ACC_STATIC : 0)
        | (Arrays.asList(words).contains("synchronized") ? ACC_SYNCHRONIZED : 0);
  }

  private void begin(int version) {
    writer = new ClassWriter(version >= V1_6 ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS) {
      @Override
      protected String getCommonSuperClass(String first, String second) {
        return "java/lang/Object";
      }
    };
    writer.visit(version, ACC_SUPER, className, null, "java/lang/Object", null);
  }

  private void endMethod() {
    if (code != null)
      code.visitMaxs(0, 0);
    labels.clear();
  }

  private void instruction(int opcode, String[] words) {
    if (words.length == 1) {
      code.visitInsn(opcode);
    } else if (opcode == LDC) {
      code.visitLdcInsn(constant(words[1], words[2]));
    } else if (opcode == BIPUSH || opcode == SIPUSH || opcode == NEWARRAY) {
      code.visitIntInsn(opcode, Integer.parseInt(words[1]));
    } else if (opcode <= ASTORE || opcode == RET) {
      code.visitVarInsn(opcode, Integer.parseInt(words[1]));
    } else if (opcode == IINC) {
      code.visitIincInsn(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
    } else if (opcode <= JSR || opcode == IFNULL || opcode == IFNONNULL) {
      code.visitJumpInsn(opcode, label(words[1]));
    } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      switchInstruction(opcode, words);
    } else if (opcode <= PUTFIELD) {
      code.visitFieldInsn(opcode, className, words[1], words[2]);
    } else if (opcode <= INVOKESTATIC) {
      code.visitMethodInsn(opcode, owner(words[1]), words[2], words[3], false);
    } else {
      code.visitTypeInsn(opcode, owner(words[1]));
    }
  }

  private static Object constant(String type, String text) {
    return switch (type) {
      case "i" -> Integer.valueOf(text);
      case "l" -> Long.valueOf(text);
      case "f" -> Float.valueOf(text);
      case "d" -> Double.valueOf(text);
      default -> text;
    };
  }

  /** The default's label, then pairs of key and label. */
  private void switchInstruction(int opcode, String[] words) {
    int[] keys = new int[words.length / 2 - 1];
    Label[] targets = new Label[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = Integer.parseInt(words[2 + 2 * i]);
      targets[i] = label(words[3 + 2 * i]);
    }
    if (opcode == TABLESWITCH) {
      code.visitTableSwitchInsn(keys[0], keys[keys.length - 1], label(words[1]), targets);
    } else {
      code.visitLookupSwitchInsn(label(words[1]), keys, targets);
    }
  }
}
