package tree;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a program's text. Each '@' of the template stands for the next child. A node may be replaced by
 * `simplest`, unless that is null, or by a descendant of the same sort.
 */
public record Node(String sort, String simplest, String template, List<Node> children) {
  private static final String STATEMENT = "statement";
  private static final String FIXED = "fixed";

  /** A part is a node, a list of nodes, or anything else as text. */
  public static Node of(String sort, String simplest, String template, Object... parts) {
    String[] pieces = template.split("@", -1);
    if (pieces.length != parts.length + 1)
      throw new IllegalArgumentException(template);
    StringBuilder filled = new StringBuilder(pieces[0]);
    List<Node> children = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      for (Object part : parts[i] instanceof List<?> list ? list : List.of(parts[i])) {
        if (part instanceof Node child)
          children.add(child);
        filled.append(part instanceof Node ? "@" : part);
      }
      filled.append(pieces[i + 1]);
    }
    return new Node(sort, simplest, filled.toString(), children);
  }

  /** A line or more that a program can do without. */
  public static Node statement(String template, Object... parts) {
    return of(STATEMENT, "", template + "\n", parts);
  }

  /** Text that must stay, though its children may shrink. */
  public static Node fixed(String template, Object... parts) {
    return of(FIXED, null, template, parts);
  }

  public Node withChild(int index, Node child) {
    List<Node> changed = new ArrayList<>(children);
    changed.set(index, child);
    return new Node(sort, simplest, template, changed);
  }

  /** What could stand in this node's place, the boldest first. */
  public List<Node> replacements() {
    List<Node> found = new ArrayList<>();
    if (simplest == null)
      return found;
    if (!text().equals(simplest))
      found.add(new Node(sort, simplest, simplest, List.of()));
    collectNearest(sort, found);
    return found;
  }

  private void collectNearest(String wanted, List<Node> found) {
    for (Node child : children) {
      if (!child.sort.equals(wanted)) {
        child.collectNearest(wanted, found);
      } else if (!child.template.equals(child.simplest)) {
        found.add(child);
      }
    }
  }

  public String text() {
    return appendTo(new StringBuilder()).toString();
  }

  private StringBuilder appendTo(StringBuilder out) {
    int start = 0;
    for (Node child : children) {
      int hole = template.indexOf('@', start);
      child.appendTo(out.append(template, start, hole));
      start = hole + 1;
    }
    return out.append(template, start, template.length());
  }
}
