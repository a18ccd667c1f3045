package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.LiveSession;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.host.Wait;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of a command in memory: where the program's thread and the harness meet. The program is
 * busy, parked in {@link #await}, or over; the harness acts only while it is not busy, so a run
 * goes the same way every time and nothing sleeps.
 */
final class MemoryProcess implements LiveSession.Program {
  private static final long HEAP_CHECK_NANOS = 10_000_000;

  private final MemoryMachine machine;
  private final HeapBudget heap;
  private final List<String> arguments;
  private final Map<String, String> environment;
  private final Capture stdout;
  private final Capture stderr = new Capture("standard error", Invocation.ALL_LINES);
  private final Queue<ByteBuffer> input = new ArrayDeque<>();
  private boolean inputClosed;
  private long writesSeen;
  private @Nullable Wait parked;
  private boolean over;
  private int status;
  private @Nullable EngineFailure failure;
  private volatile boolean stop;

  MemoryProcess(
      MemoryMachine machine,
      HeapBudget heap,
      Invocation invocation,
      Map<String, String> environment) {
    this.heap = heap;
    this.machine = machine;
    this.arguments = invocation.arguments();
    this.environment = environment;
    this.stdout = new Capture("standard output", invocation.lineLimit());
  }

  // The program's side.

  MemoryMachine machine() {
    return machine;
  }

  List<String> arguments() {
    return arguments;
  }

  Map<String, String> environment() {
    return environment;
  }

  OutputStream stdout() {
    return stdout;
  }

  OutputStream stderr() {
    return stderr;
  }

  boolean stopRequested() {
    return stop;
  }

  synchronized int readInput(byte[] buffer, int offset, int length) {
    ByteBuffer next = input.peek();
    if (next == null) {
      return inputClosed ? -1 : 0;
    }
    int count = Math.min(length, next.remaining());
    next.get(buffer, offset, count);
    if (!next.hasRemaining()) {
      input.remove();
    }
    return count;
  }

  synchronized void await(Wait wait) {
    boolean written = writesSeen != machine.writes();
    writesSeen = machine.writes();
    if (stop
        || (wait.input() && (inputClosed || !input.isEmpty()))
        || (wait.files() && written)
        || wait.deadline() <= machine.now()) {
      return;
    }
    parked = wait;
    notifyAll();
    try {
      while (parked != null) {
        wait();
      }
    } catch (InterruptedException e) {
      kill();
    }
  }

  synchronized void exited(int exitStatus) {
    status = exitStatus;
    over = true;
    notifyAll();
  }

  synchronized void crashed(Throwable thrown) {
    String trace =
        Arrays.stream(thrown.getStackTrace())
            .limit(5)
            .map(frame -> "\n  in " + frame)
            .collect(Collectors.joining());
    fail(new EngineFailure(Kind.CRASH, "the engine threw " + thrown + trace));
    over = true;
  }

  private synchronized EngineFailure fail(EngineFailure cause) {
    if (failure == null) {
      failure = cause;
    }
    EngineFailure first = failure;
    kill();
    return first;
  }

  // The harness's side.

  @Override
  public synchronized void send(Bytes bytes) {
    if (!bytes.isEmpty()) {
      input.add(ByteBuffer.wrap(bytes.toArray()));
    }
  }

  @Override
  public synchronized void closeInput() {
    inputClosed = true;
  }

  @Override
  public synchronized void kill() {
    stop = true;
    wake();
  }

  /** Wakes a parked program, so that it checks its input, files and clock again. */
  synchronized void wake() {
    parked = null;
    notifyAll();
  }

  /**
   * Waits until the program is parked or over.
   *
   * @return what it waits for, or null if it is over
   */
  synchronized @Nullable Wait rest(Deadline deadline) {
    try {
      while (failure == null && !over) {
        // Checked first, since a program may park and wake for ever on the virtual clock.
        if (deadline.nanosLeft() <= 0) {
          throw fail(deadline.missed());
        }
        if (parked != null) {
          return parked;
        }
        TimeUnit.NANOSECONDS.timedWait(this, Math.min(HEAP_CHECK_NANOS, deadline.nanosLeft()));
        if (!over && parked == null && heap.isExceeded()) {
          fail(heap.failure());
          // Its memory is free for others only once it has unwound.
          while (!over && deadline.nanosLeft() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline.nanosLeft());
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw fail(new EngineFailure(Kind.CRASH, "the run was interrupted"));
    }
    if (failure != null) {
      throw failure;
    }
    return null;
  }

  /** What was printed since the last call. */
  synchronized Progress drain() {
    return new Progress(new Output(stdout.drain(), stderr.drain(), status), over);
  }

  /** One end of a pipe, whose reader leaves after so many lines or too many bytes. */
  private final class Capture extends OutputStream {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final String name;
    private int linesLeft;

    Capture(String name, int lines) {
      this.name = name;
      this.linesLeft = lines;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] buffer, int offset, int length) throws IOException {
      int taken = 0;
      for (; taken < length && linesLeft > 0; taken++) {
        linesLeft -= buffer[offset + taken] == '\n' ? 1 : 0;
      }
      if (taken > Session.OUTPUT_LIMIT - bytes.size()) {
        String most = (Session.OUTPUT_LIMIT >> 20) + " MiB";
        throw new IOException(fail(new EngineFailure(Kind.FLOOD, name + " grew past " + most)));
      }
      bytes.write(buffer, offset, taken);
      if (taken < length) {
        throw new IOException("Broken pipe");
      }
    }

    Bytes drain() {
      Bytes printed = Bytes.of(bytes.toByteArray());
      bytes.reset();
      return printed;
    }
  }
}
