package dev.hqlbook.conformance.process;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Closes child processes and temporary directories when the JVM exits, newest first. */
public final class ExitCleanup {
  /** Something that may be closed twice, and from any thread. */
  interface Leftover extends AutoCloseable {
    @Override
    void close();
  }

  /** Work on files. */
  public interface Maker<T> {
    /** Does the work and returns its result. */
    T make() throws IOException;
  }

  private static final Set<Leftover> OPEN = new LinkedHashSet<>();
  private static boolean exiting;
  private static final ReadWriteLock AT_WORK = new ReentrantReadWriteLock();

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(ExitCleanup::closeAll, "leftovers"));
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  private ExitCleanup() {}

  /**
   * Returns at once unless the JVM is exiting, and then holds the caller until it halts. What the
   * exit kills would otherwise look like an engine's crash, and could be recorded as one.
   */
  public static synchronized void holdIfExiting() {
    try {
      while (exiting) {
        ExitCleanup.class.wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Runs short work on files without interruption by the JVM's exit, which waits for it. No work
   * starts once the exit has begun.
   */
  public static <T> T beforeExit(Maker<T> work) throws IOException {
    holdIfExiting();
    AT_WORK.readLock().lock();
    try {
      return work.make();
    } finally {
      AT_WORK.readLock().unlock();
    }
  }

  /** Creates a resource and registers it for cleanup, atomically with respect to the JVM's exit. */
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
    synchronized (ExitCleanup.class) {
      exiting = true;
      open = new ArrayList<>(OPEN);
    }
    Collections.reverse(open);
    open.forEach(Leftover::close);
  }
}
