package dev.hqlbook.conformance.process;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** What must not outlive the JVM. At its exit these are closed, from the newest to the oldest. */
public final class Leftovers {
  /** Something that may be closed twice, and from any thread. */
  interface Leftover extends AutoCloseable {
    @Override
    void close();
  }

  /** Work on files. */
  public interface Maker<T> {
    /** Does it. */
    T make() throws IOException;
  }

  private static final Set<Leftover> OPEN = new LinkedHashSet<>();
  private static boolean exiting;
  private static final ReadWriteLock AT_WORK = new ReentrantReadWriteLock();

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(Leftovers::closeAll, "leftovers"));
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  private Leftovers() {}

  /**
   * Returns at once unless the JVM is exiting, and then holds the caller until it halts. What the
   * exit kills would otherwise look like an engine's crash, and could be recorded as one.
   */
  public static synchronized void holdIfExiting() {
    try {
      while (exiting) {
        Leftovers.class.wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Does short work on files whole or not at all: the exit waits for it, and then none starts. */
  public static <T> T beforeExit(Maker<T> work) throws IOException {
    holdIfExiting();
    AT_WORK.readLock().lock();
    try {
      return work.make();
    } finally {
      AT_WORK.readLock().unlock();
    }
  }

  /** Makes and records in one step, so that the exit cannot come between the two. */
  static synchronized <T extends Leftover> T track(Maker<T> maker) throws IOException {
    if (exiting) {
      throw new IOException("the JVM is exiting");
    }
    T made = maker.make();
    OPEN.add(made);
    return made;
  }

  static synchronized void forget(Leftover closed) {
    OPEN.remove(closed);
  }

  private static void closeAll() {
    // Never unlocked, so that no more work starts.
    AT_WORK.writeLock().lock();
    List<Leftover> open;
    synchronized (Leftovers.class) {
      exiting = true;
      open = new ArrayList<>(OPEN);
    }
    Collections.reverse(open);
    open.forEach(Leftover::close);
  }
}
