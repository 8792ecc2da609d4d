// What the library reads from a thread's stack: StackWalker's batches, and the protection domains
// that decide a permission, also once the frames are compiled.

import java.security.AccessControlContext;
import java.security.AccessControlException;
import java.security.AccessController;
import java.security.Permission;
import java.security.Permissions;
import java.security.Policy;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.function.Supplier;

@SuppressWarnings("removal")
public class StackInspection {
  static final StackWalker WALKER = StackWalker.getInstance();
  static final Permission PERMISSION = new RuntimePermission("example");

  static <T> T atDepth(int depth, Supplier<T> body) {
    return depth == 0 ? body.get() : atDepth(depth - 1, body);
  }

  static long framesNamed(String name) {
    return WALKER.walk(frames -> frames.filter(frame -> frame.getMethodName().equals(name)).count());
  }

  // The outer walk fetches its later batches from within the inner one.
  static long outerFramesSeenFromInnerWalk() {
    return WALKER.walk(outer -> WALKER.walk(inner -> outer.count()));
  }

  static boolean isAllowed() {
    try {
      AccessController.checkPermission(PERMISSION);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  static boolean within(AccessControlContext context, PrivilegedAction<Boolean> action) {
    return AccessController.doPrivileged(action, context);
  }

  static void permissions() throws InterruptedException {
    System.out.println("by default: " + isAllowed());
    System.out.println("privileged, by default: " + within(null, StackInspection::isAllowed));
    Policy.setPolicy(new Policy() {
      @Override
      public boolean implies(ProtectionDomain domain, Permission permission) {
        return true;
      }
    });
    System.out.println("with a policy: " + isAllowed());

    var nothing = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, new Permissions())});
    int restricted = 0, lifted = 0;
    for (int i = 0; i < 3000; i++) {
      if (!within(nothing, StackInspection::isAllowed)) restricted++;
      if (within(nothing, () -> within(null, StackInspection::isAllowed))) lifted++;
    }
    System.out.println("restricted " + restricted + ", lifted " + lifted);

    Thread[] child = new Thread[1];
    within(nothing, () -> {
      child[0] = new Thread(() -> System.out.println("inherited: " + isAllowed()));
      return true;
    });
    child[0].start();
    child[0].join();
  }

  public static void main(String[] args) throws InterruptedException {
    System.out.println("walked: " + atDepth(100, () -> framesNamed("atDepth")));
    System.out.println("nested: " + atDepth(50, StackInspection::outerFramesSeenFromInnerWalk));
    System.out.println("longest trace: " + atDepth(1500, () -> new Throwable().getStackTrace().length));
    permissions();
  }
}
