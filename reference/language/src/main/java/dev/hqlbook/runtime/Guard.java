package dev.hqlbook.runtime;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a running program within bounds. The program runs on a thread with a known stack size, and
 * that thread knows the host, so any loop can poll for a stop without being handed a context.
 */
public final class Guard {
  /** Address space only: the system commits a page of it when a call first reaches that deep. */
  private static final long STACK_BYTES = 512L << 20;

  private static final int MAX_DEPTH = 100_000;

  private Guard() {}

  private static final class ProgramThread extends Thread {
    private final Host host;
    private final Limits limits;
    private int shields;
    private int depth;
    private volatile boolean cancelled;

    ProgramThread(Host host, Runnable work) {
      super(null, work, "hql", STACK_BYTES);
      this.host = host;
      this.limits = host.limits();
      setDaemon(true);
    }

    void poll() {
      if ((cancelled || host.stopRequested()) && shields == 0) {
        throw new Stopped();
      }
    }
  }

  /** A thread, not yet started, on which {@code work} is guarded for {@code host}. */
  public static Thread newThread(Host host, Runnable work) {
    return new ProgramThread(host, work);
  }

  /** A thread, not yet started, that is guarded as this one is, and as deep in calls. */
  public static Thread newHelper(Runnable work) {
    if (Thread.currentThread() instanceof ProgramThread parent) {
      ProgramThread helper = new ProgramThread(parent.host, work);
      helper.depth = parent.depth;
      return helper;
    }
    Thread unguarded = new Thread(work, "hql");
    unguarded.setDaemon(true);
    return unguarded;
  }

  /** Makes a helper stop at its next checkpoint. */
  static void cancel(Thread helper) {
    if (helper instanceof ProgramThread thread) {
      thread.cancelled = true;
    }
  }

  /**
   * Runs {@code work} on a guarded thread (this one, if it is) and passes on what it throws. An
   * interrupt asks the host to stop, and the call still waits for the work to end.
   */
  public static <T> T call(Host host, Supplier<T> work) {
    if (Thread.currentThread() instanceof ProgramThread thread && thread.host.equals(host)) {
      return work.get();
    }
    Outcome<T> outcome = new Outcome<>(work);
    Thread thread = newThread(host, outcome);
    thread.start();
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
        host.requestStop();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return outcome.get();
  }

  /** What some work gave or threw. A future would add its machinery to every start-up. */
  private static final class Outcome<T> implements Runnable {
    private final Supplier<T> work;
    private final List<T> result = new ArrayList<>(1);
    private @Nullable Throwable thrown;

    Outcome(Supplier<T> work) {
      this.work = work;
    }

    @Override
    public void run() {
      try {
        result.add(work.get());
      } catch (RuntimeException | Error e) {
        thrown = e;
      }
    }

    T get() {
      if (thrown instanceof Error error) {
        throw error;
      } else if (thrown instanceof RuntimeException exception) {
        throw exception;
      }
      return result.get(0);
    }
  }

  /** The checkpoint: throws {@link Stopped} if the host asks for that. */
  public static void poll() {
    if (Thread.currentThread() instanceof ProgramThread thread) {
      thread.poll();
    }
  }

  /** Counts a call, which is also where a program that only recurses notices a stop. */
  public static void enterCall() {
    if (Thread.currentThread() instanceof ProgramThread thread) {
      if (thread.depth >= MAX_DEPTH) {
        throw new Failure(Kind.LIMIT_EXCEEDED, "calls nest at most " + MAX_DEPTH + " deep");
      }
      thread.poll();
      thread.depth++;
    }
  }

  public static void leaveCall() {
    if (Thread.currentThread() instanceof ProgramThread thread) {
      thread.depth--;
    }
  }

  /** Begins a program. A stack overflow in the last one may have left calls uncounted. */
  public static void resetCalls() {
    if (Thread.currentThread() instanceof ProgramThread thread) {
      thread.depth = 0;
    }
  }

  /** Work that writes, and may fail as a write does. */
  public interface Writing {
    void run() throws IOException;
  }

  /** Runs bounded work that a stop must not cut short, since that would leave a file unreadable. */
  public static void toTheEnd(Writing work) throws IOException {
    if (!(Thread.currentThread() instanceof ProgramThread thread)) {
      work.run();
      return;
    }
    thread.shields++;
    try {
      work.run();
    } finally {
      thread.shields--;
    }
  }

  /** Fails if a collection may not hold {@code count} elements. */
  public static void requireElements(long count) {
    int most = limits().elements();
    if (count > most) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "a collection holds at most " + most + " elements");
    }
  }

  /** Fails if a string may not be {@code length} long. */
  public static void requireCharacters(long length) {
    int most = limits().characters();
    if (length > most) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "a string holds at most " + most + " characters");
    }
  }

  /** Fails if Bytes may not be {@code length} long. The limit is that of a string. */
  public static void requireOctets(long length) {
    int most = limits().characters();
    if (length > most) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "Bytes holds at most " + most + " octets");
    }
  }

  private static Limits limits() {
    return Thread.currentThread() instanceof ProgramThread thread ? thread.limits : Limits.DEFAULT;
  }
}
