// flags: -Xmx64m
// The memory, collector and diagnostic beans, and the platform MBean server.

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.management.MBeanServer;
import javax.management.NotificationEmitter;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

public class ManagementBeans {
  static final int BIG = 8 << 20;
  static volatile Object kept;

  public static void main(String[] args) throws Exception {
    collections();
    peaks();
    options();
    server();
  }

  static long used(Map<String, MemoryUsage> pools) {
    return pools.values().stream().mapToLong(MemoryUsage::getUsed).sum();
  }

  static void collections() throws Exception {
    List<GarbageCollectorMXBean> collectors = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
    for (var each : collectors) System.out.println(each.getName() + " " + List.of(each.getMemoryPoolNames()));

    var notified = new CompletableFuture<GarbageCollectionNotificationInfo>();
    GarbageCollectorMXBean full = collectors.get(1);
    ((NotificationEmitter) full).addNotificationListener((notification, unused) -> {
      var event = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
      if (event.getGcCause().equals("System.gc()")) notified.complete(event);
    }, null, null);
    kept = new byte[BIG];
    kept = null;
    System.gc();
    GcInfo last = full.getLastGcInfo();
    System.out.println("numbered: " + (last.getId() > 0 && last.getId() <= full.getCollectionCount()));
    long uptime = ManagementFactory.getRuntimeMXBean().getUptime();
    System.out.println("timed: " + (last.getStartTime() <= last.getEndTime() && last.getEndTime() <= uptime));
    GcInfo told = notified.get().getGcInfo();
    System.out.println(notified.get().getGcName() + ": " + notified.get().getGcAction());
    System.out.println("freed: " + (used(told.getMemoryUsageBeforeGc()) - used(told.getMemoryUsageAfterGc()) >= BIG));
  }

  static void peaks() {
    MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Tenured Gen")).findAny().get();
    kept = new byte[BIG];
    System.gc();
    System.out.println("survives: " + (old.getCollectionUsage().getUsed() >= BIG));
    kept = null;
    for (int i = 0; i < 4; i++) System.gc();
    System.out.println("peak stays: " + (old.getPeakUsage().getUsed() >= BIG));
    old.resetPeakUsage();
    System.out.println("peak resets: " + (old.getPeakUsage().getUsed() < BIG));
  }

  static void options() {
    var diagnostics = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    for (String name : List.of("UseCompressedOops", "ObjectAlignmentInBytes", "MaxHeapSize", "NoSuchFlag")) {
      try {
        System.out.println(name + ": " + diagnostics.getVMOption(name).getValue());
      } catch (IllegalArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
    System.out.println(diagnostics.getVMOption("MaxHeapSize").getOrigin());
  }

  // Reading every attribute reaches every function of the VM that a console would.
  static void server() throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    for (ObjectName name : server.queryNames(new ObjectName("java.lang:*"), null)) {
      for (var attribute : server.getMBeanInfo(name).getAttributes()) {
        try {
          server.getAttribute(name, attribute.getName());
        } catch (RuntimeException e) {
          if (!(e.getCause() instanceof UnsupportedOperationException)) throw e;
        }
      }
    }
    Object heap = server.getAttribute(new ObjectName("java.lang:type=Memory"), "HeapMemoryUsage");
    System.out.println("server: " + (MemoryUsage.from((CompositeData) heap).getMax() == Runtime.getRuntime().maxMemory()));
  }
}
