// flags: -Djava.security.manager=allow
// A security manager sees every domain on the stack, up to doPrivileged, and guards restricted packages.

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.CodeSource;
import java.security.Permission;
import java.security.Permissions;
import java.security.Policy;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.security.Security;
import java.util.PropertyPermission;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.Deflater;

public class SecurityChecks {
  static final ProtectionDomain NO_RIGHTS = new ProtectionDomain((CodeSource) null, new Permissions());

  public static String secret() { return System.getProperty("secret"); }

  public static String privileged() {
    return AccessController.doPrivileged((PrivilegedAction<String>) SecurityChecks::secret);
  }

  public static String limitedTo(String property) {
    Permission only = new PropertyPermission(property, "read");
    return AccessController.doPrivileged((PrivilegedAction<String>) SecurityChecks::secret, null, only);
  }

  public static FutureTask<String> task() { return new FutureTask<>(SecurityChecks::secret); }

  public static class Guest implements Function<String, Object> {
    @Override
    public Object apply(String what) {
      try {
        return attempt(what);
      } catch (InvocationTargetException e) {
        return e.getCause();
      } catch (Throwable t) {
        return t;
      }
    }

    static Object attempt(String what) throws Throwable {
      switch (what) {
        case "direct": return System.getProperty("secret");
        case "through trusted code": return secret();
        case "trusted doPrivileged": return privileged();
        case "own doPrivileged": return AccessController.doPrivileged((PrivilegedAction<String>) SecurityChecks::secret);
        case "limited to it": return limitedTo("secret");
        case "limited to another": return limitedTo("other");
        case "reflection": return SecurityChecks.class.getMethod("secret").invoke(null);
        case "method handle": return MethodHandles.lookup().findStatic(SecurityChecks.class, "secret", MethodType.methodType(String.class)).invoke();
        case "new thread":
          FutureTask<String> task = task();
          new Thread(task).start();
          return task.get();
        case "context": return AccessController.getContext();
        case "restricted class": return new CRC32().getValue();
        case "restricted array": return Adler32[][].class;
        case "restricted forName": return Class.forName("java.util.zip.CRC32C");
        case "restricted supertype": return new GuestChecksum().getValue();
        case "restricted signature": return GuestSignature.class.getMethods().length;
        default: throw new IllegalArgumentException(what);
      }
    }
  }

  public static class GuestChecksum implements Checksum {
    public void update(int value) {}

    public void update(byte[] bytes, int start, int length) {}

    public long getValue() { return 1; }

    public void reset() {}
  }

  public interface GuestSignature {
    Deflater deflater();
  }

  static class GuestLoader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
      if (!name.contains("$Guest")) return super.loadClass(name, resolves);
      return AccessController.doPrivileged((PrivilegedAction<Class<?>>) () -> define(name));
    }

    Class<?> define(String name) {
      try (InputStream in = getSystemResourceAsStream(name + ".class")) {
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length, NO_RIGHTS);
      } catch (java.io.IOException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  static void print(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception e) {
      System.out.println(label + ": " + e);
    }
  }

  public static void main(String[] args) throws Exception {
    System.setProperty("secret", "revealed");
    Security.setProperty("package.access", "java.util.zip.");
    ProtectionDomain own = SecurityChecks.class.getProtectionDomain();
    Policy.setPolicy(new Policy() {
      @Override
      public boolean implies(ProtectionDomain domain, Permission permission) { return domain == own; }
    });
    Function<String, Object> guest = (Function<String, Object>) new GuestLoader().loadClass("SecurityChecks$Guest", false).getConstructor().newInstance();
    System.setSecurityManager(new SecurityManager());

    print("trusted", SecurityChecks::secret);
    print("trusted use of a restricted class", () -> new CRC32().getValue());
    String[] attempts = {"direct", "through trusted code", "trusted doPrivileged", "own doPrivileged", "limited to it", "limited to another", "reflection", "method handle", "new thread", "restricted class", "restricted array", "restricted forName", "restricted supertype", "restricted signature"};
    for (String what : attempts) print(what, () -> guest.apply(what));
    AccessControlContext context = (AccessControlContext) guest.apply("context");
    print("in the guest's context", () -> AccessController.doPrivileged((PrivilegedAction<String>) SecurityChecks::secret, context));

    int allowed = 0, denied = 0;
    for (int i = 0; i < 2000; i++) {
      if (guest.apply("trusted doPrivileged") instanceof String) allowed++;
      if (guest.apply("through trusted code") instanceof SecurityException) denied++;
    }
    System.out.println("when hot: " + allowed + " allowed, " + denied + " denied");
  }
}
