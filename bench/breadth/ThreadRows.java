import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Locks, and threads that start or hand over to each other. */
final class ThreadRows {
    /** One of two threads' work. {@code side} is 0 or 1. */
    private interface Half {
        void run(int side, Thread other) throws InterruptedException;
    }

    private int count;

    static void addTo(Rows rows) {
        rows.add("lock.thin", n -> {
            ThreadRows counter = new ThreadRows();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += counter.next();
            return sum;
        });
        rows.add("lock.recursive", n -> {
            ThreadRows counter = new ThreadRows();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += counter.nextNested();
            return sum;
        });
        rows.add("lock.hashed", n -> {
            ThreadRows counter = new ThreadRows().hashed();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += counter.next();
            return sum;
        });
        ThreadRows waitedOn = new ThreadRows();
        rows.add("lock.inflated", n -> {
            waitedOn.inflateAndReset();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += waitedOn.next();
            return sum;
        });
        rows.add("lock.notifyNobody", n -> {
            ThreadRows counter = new ThreadRows();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += counter.nextAndNotify();
            return sum;
        });
        rows.add("lock.reentrantLock", n -> {
            ReentrantLock lock = new ReentrantLock();
            long sum = 0;
            for (int i = 0; i < n; i++) {
                lock.lock();
                sum += lock.getHoldCount();
                lock.unlock();
            }
            return sum;
        });
        rows.add("lock.contended", ThreadRows::contend);
        rows.add("thread.waitNotify", ThreadRows::waitAndNotify);
        rows.add("thread.parkUnpark", ThreadRows::parkAndUnpark);
        rows.add("thread.start", n -> {
            ThreadRows counter = new ThreadRows();
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Thread thread = new Thread(counter::next);
                thread.start();
                thread.join();
                sum += counter.count;
            }
            return sum;
        });
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 3);
        rows.add("thread.local", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += local.get();
            return sum;
        });
    }

    private synchronized int next() {
        return count++;
    }

    private synchronized int nextNested() {
        return next();
    }

    private synchronized int nextAndNotify() {
        notifyAll();
        return count++;
    }

    private ThreadRows hashed() {
        Rows.escaped = hashCode();
        return this;
    }

    /** Waits only the first time, which is not timed. */
    private synchronized void inflateAndReset() throws InterruptedException {
        if (count == 0) wait(1);
        count = 0;
    }

    private static long contend(int n) throws InterruptedException {
        ThreadRows counter = new ThreadRows();
        // The threads stop together, so that neither runs alone for long.
        inPair((side, other) -> {
            while (counter.next() < n) {}
        });
        return counter.count;
    }

    private static long waitAndNotify(int n) throws InterruptedException {
        ThreadRows turn = new ThreadRows();
        inPair((side, other) -> {
            for (int i = side; i < n; i += 2) {
                synchronized (turn) {
                    while (turn.count != i) turn.wait();
                    turn.count++;
                    turn.notify();
                }
            }
        });
        return turn.count;
    }

    private static long parkAndUnpark(int n) throws InterruptedException {
        AtomicInteger turn = new AtomicInteger();
        inPair((side, other) -> {
            for (int i = side; i < n; i += 2) {
                while (turn.get() != i) LockSupport.park();
                turn.incrementAndGet();
                LockSupport.unpark(other);
            }
        });
        return turn.get();
    }

    private static void inPair(Half half) throws InterruptedException {
        Thread first = Thread.currentThread();
        Thread second = new Thread(() -> {
            try {
                half.run(1, first);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        second.start();
        half.run(0, second);
        second.join();
    }
}
