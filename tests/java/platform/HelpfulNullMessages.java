// NullPointerException messages name the failed action and where the null came from.

import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

public class HelpfulNullMessages {
  static class Link {
    Link next;
    int count;
    long[] longs;
    Link[][] grid;
    static Link root;

    Link follow(int n, String[] names) { return null; }

    int own() { return next.count; }
  }

  static Link nothing() { return null; }

  static int parameter(long pad, Link link) { return link.count; }

  static int reassigned(Link link) {
    link = link.next;
    return link.count;
  }

  static int hot(Link link) { return link.next.count; }

  public static void main(String[] args) throws Throwable {
    Link link = new Link();
    link.grid = new Link[2][];
    int index = 1;
    Link none = null;
    probeMessage("read field", () -> link.next.count);
    probeMessage("write field", () -> link.next.count = 1);
    probeMessage("static", () -> Link.root.next);
    probeMessage("this", () -> link.own());
    probeMessage("parameter", () -> parameter(0, null));
    probeMessage("reassigned", () -> reassigned(link));
    probeMessage("result", () -> nothing().count);
    probeMessage("call with arguments", () -> link.follow(1, null).follow(2, null));
    probeMessage("length", () -> link.longs.length);
    probeMessage("load long", () -> link.longs[0]);
    probeMessage("store long", () -> link.longs[0] = 1);
    probeMessage("constant index", () -> link.grid[1][0]);
    probeMessage("computed index", () -> link.grid[link.count][0] = link);
    probeMessage("large index", () -> (new Link[300])[299].count);
    probeMessage("byte array", () -> ((byte[]) null)[0]);
    probeMessage("char array", () -> ((char[]) null)[0] = 'c');
    probeMessage("interface", () -> ((List<?>) null).size());
    probeMessage("unboxing", () -> new HashMap<String, Integer>().get("k") + 1);
    probeMessage("either branch", () -> (link.count == 0 ? link.next : none).count);
    probeMessage("throw", () -> {
      RuntimeException e = null;
      throw e;
    });
    probeMessage("lock", () -> lock(link));
    probeMessage("switch", () -> choose(null));
    probeMessage("explicit", () -> { throw new NullPointerException(); });
    probeMessage("explicit text", () -> Objects.requireNonNull(null, "given"));
    probeMessage("short names", () -> ((StringBuilder) null).append((StringBuffer) null));
    probeMessage("stored later in a loop", () -> walk(link));
    probeMessage("stored on one path", () -> storeIf(false, null));
    probeMessage("stored on the other path", () -> storeUnless(true, null));
    probeMessage("in a handler", () -> handle(link));
    probeMessage("index from a call", () -> link.grid["".length()][0]);
    probeMessage("index from a sum", () -> link.grid[link.count + 1][0]);
    probeMessage("native method", () -> java.lang.reflect.Array.getLength(null));
    probeMessage("method reference", () -> ((Function<Link, Integer>) Link::own).apply(null));
    Link full = new Link();
    full.next = full;
    probeMessage("long chain", () -> full.next.next.next.next.next.next.longs[0]);
    int sum = 0;
    for (int i = 0; i < 100000; i++) sum += hot(full);
    probeMessage("first failure in hot code", () -> hot(link));
  }

  static int lock(Link link) {
    synchronized (link.next) { return 0; }
  }

  static int choose(String key) {
    switch (key) {
      case "a": return 1;
      default: return 2;
    }
  }

  static int walk(Link link) {
    while (link.count == 0) link = link.next;
    return 0;
  }

  static int storeIf(boolean stores, Link link) {
    if (stores) link = new Link();
    return link.count;
  }

  static int storeUnless(boolean keeps, Link link) {
    if (keeps) nothing(); else link = new Link();
    return link.count;
  }

  static int handle(Link link) {
    link = null;
    try {
      throw new IllegalStateException();
    } catch (IllegalStateException e) {
      return link.count;
    }
  }

  static void probeMessage(String label, Probe body) {
    try {
      print(label, body.run());
    } catch (Throwable t) {
      print(label, t.getClass().getName() + ": " + t.getMessage());
    }
  }

  interface Probe {
    Object run() throws Throwable;
  }

  static void print(String label, Object value) { System.out.println(label + ": " + value); }
}
