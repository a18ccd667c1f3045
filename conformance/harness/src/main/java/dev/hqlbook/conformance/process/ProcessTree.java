package dev.hqlbook.conformance.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * A child process, all that it starts, and the threads that serve its pipes. They end together:
 * when the child exits, at {@link #close}, or when the JVM exits. On Linux that includes orphans,
 * unless they have started a session of their own; elsewhere, the child's descendants.
 */
public final class ProcessTree implements ExitCleanup.Leftover {
  private static final long DEATH_WAIT = SECONDS.toNanos(5);

  /** A pipe that is open this long after the tree's death is held by a process out of reach. */
  private static final long PIPE_WAIT = SECONDS.toNanos(2);

  private final Process process;
  private final String name;
  private final List<Thread> readers = new CopyOnWriteArrayList<>();
  private boolean dead;

  /** Work on one of the child's pipes. A pipe that breaks just ends it. */
  public interface PipeWork<P> {
    /** Reads or writes for as long as there is reason to; the pipe is closed afterwards. */
    void serve(P pipe) throws IOException, InterruptedException;
  }

  private ProcessTree(Process process, String name) {
    this.process = process;
    this.name = name;
  }

  /** Starts the builder's command. The name goes into the names of threads. */
  public static ProcessTree start(ProcessBuilder builder, String name) throws IOException {
    List<String> command = new ArrayList<>(builder.command());
    LinuxSession.LAUNCHER.ifPresent(launcher -> command.add(0, launcher));
    return ExitCleanup.track(() -> new ProcessTree(builder.command(command).start(), name));
  }

  /** Serves standard input on a new thread, since pipes ignore interrupts. */
  public Thread writeInput(PipeWork<OutputStream> work) {
    return serve("stdin", process.getOutputStream(), work);
  }

  /** Serves standard output on a new thread. */
  public void readOutput(PipeWork<InputStream> work) {
    readers.add(serve("stdout", process.getInputStream(), work));
  }

  /** Serves standard error on a new thread. */
  public void readErrors(PipeWork<InputStream> work) {
    readers.add(serve("stderr", process.getErrorStream(), work));
  }

  /**
   * Gives the exit status to the listener, once the rest of the tree is dead and all that it
   * printed has been read. Call this after {@link #readOutput} and {@link #readErrors}.
   */
  public void whenOver(IntConsumer listener) {
    serve(
        "exit",
        InputStream.nullInputStream(),
        unused -> {
          int status = process.waitFor();
          close();
          listener.accept(status);
        });
  }

  /** Gives the listener the child's exit status, and leaves the rest of the tree alone. */
  public void whenExited(IntConsumer listener) {
    serve("exit", InputStream.nullInputStream(), unused -> listener.accept(process.waitFor()));
  }

  /** The programs of the tree that still run once it has had this long to end. */
  public synchronized List<String> survivors(Duration grace) {
    long start = System.nanoTime();
    List<ProcessHandle> living = dead ? List.of() : members();
    while (!living.isEmpty() && System.nanoTime() - start < grace.toNanos()) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(5));
      living = members();
    }
    dead = living.isEmpty();
    return living.stream()
        .map(member -> member.info().command().orElse("a process").replaceAll(".*/", ""))
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether the child itself still runs. */
  public boolean isAlive() {
    return process.isAlive();
  }

  /** Whether some thread of the tree has work to do at this instant. Only Linux tells. */
  public boolean isWorking() {
    return members().stream().anyMatch(LinuxSession::isWorking);
  }

  /** Sends SIGTERM to the whole tree, since the child may be a script around the real program. */
  public void terminate() {
    members().forEach(ProcessHandle::destroy);
  }

  /** Kills the tree, then waits up to five seconds for its death and briefly for its pipes. */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    kill();
    long start = System.nanoTime();
    try {
      for (Thread reader : readers) {
        NANOSECONDS.timedJoin(reader, PIPE_WAIT - (System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    ExitCleanup.forget(this);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void kill() {
    if (dead) {
      // The child's number may be another's by now.
      return;
    }
    dead = true;
    long start = System.nanoTime();
    List<ProcessHandle> living = members();
    while (!living.isEmpty() && System.nanoTime() - start < DEATH_WAIT) {
      // Through handles: Process.destroyForcibly would also discard what is in the pipes.
      living.forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(MILLISECONDS.toNanos(1));
      living.removeIf(member -> !member.isAlive() || LinuxSession.isZombie(member));
      if (living.isEmpty()) {
        // One of them may have forked just before it died.
        living = members();
      }
    }
  }

  private List<ProcessHandle> members() {
    List<ProcessHandle> members = new ArrayList<>();
    if (process.isAlive()) {
      members.add(process.toHandle());
      process.descendants().forEach(members::add);
    }
    if (LinuxSession.LAUNCHER.isPresent()) {
      LinuxSession.members(process.pid()).stream()
          .filter(member -> !members.contains(member))
          .forEach(members::add);
    }
    return members;
  }

  private <P extends Closeable> Thread serve(String job, P pipe, PipeWork<P> work) {
    Thread thread =
        new Thread(
            () -> {
              try (pipe) {
                work.serve(pipe);
              } catch (IOException | InterruptedException e) {
                // The child is gone or going, and its exit status tells the rest.
              }
            },
            name + " " + job);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
