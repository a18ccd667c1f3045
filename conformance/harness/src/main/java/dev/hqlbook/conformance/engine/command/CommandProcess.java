package dev.hqlbook.conformance.engine.command;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.LiveSession;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.process.ProcessTree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a real program: what goes into its pipes, and what has come out of them. */
final class CommandProcess implements LiveSession.Program {
  /** How many looks in a row, 5 ms apart, must find a live program asleep. */
  private static final int QUIET_LOOKS = 4;

  private final ProcessTree tree;
  private final Thread writer;

  /** What is still to be written; empty marks the end. */
  private final BlockingQueue<Optional<Bytes>> input = new LinkedBlockingQueue<>();

  private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
  private boolean readerLeft;
  private boolean terminated;
  private boolean over;
  private int status;
  private @Nullable EngineFailure failure;

  CommandProcess(ProcessBuilder builder, int lineLimit) {
    try {
      tree = ProcessTree.start(builder, "engine");
    } catch (IOException e) {
      throw new EngineFailure(Kind.CRASH, "cannot start the engine: " + e.getMessage());
    }
    writer = tree.writeInput(this::feed);
    tree.readOutput(pipe -> capture(pipe, stdout, "standard output", lineLimit));
    tree.readErrors(pipe -> capture(pipe, stderr, "standard error", Invocation.ALL_LINES));
    tree.whenOver(this::exited);
  }

  @Override
  public void send(Bytes bytes) {
    input.add(Optional.of(bytes));
  }

  @Override
  public void closeInput() {
    input.add(Optional.empty());
  }

  @Override
  public synchronized void kill() {
    terminated = true;
    if (!over) {
      tree.terminate();
    }
  }

  /** Ends the input and waits for the exit. */
  Output finish(int expectedStatus, Deadline deadline) {
    closeInput();
    return settle(new Output(Bytes.EMPTY, Bytes.EMPTY, expectedStatus), true, deadline).output();
  }

  /** See {@link Session#settle}. After a failure, the program is dead. */
  Progress settle(Output expected, boolean untilExit, Deadline deadline) {
    try {
      boolean mustExit = untilExit || expected.status() != 0;
      await(() -> !mustExit && hasPrintedAsMuchAs(expected), deadline);
      awaitQuiet(deadline);
      return drain(expected.status());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      close();
      throw new EngineFailure(Kind.CRASH, "the run was interrupted");
    } catch (EngineFailure e) {
      close();
      throw e;
    }
  }

  void close() {
    tree.close();
  }

  private synchronized void await(BooleanSupplier enough, Deadline deadline)
      throws InterruptedException {
    while (!over && failure == null && !enough.getAsBoolean()) {
      if (deadline.nanosLeft() <= 0) {
        throw new EngineFailure(Kind.TIMEOUT, deadline.missed().reason() + printed());
      }
      NANOSECONDS.timedWait(this, deadline.nanosLeft());
    }
  }

  /**
   * Waits until the program sleeps or exits, so that unexpected output is charged to this command.
   */
  private synchronized void awaitQuiet(Deadline deadline) throws InterruptedException {
    int looks = 0;
    while (!over && failure == null && looks < QUIET_LOOKS && deadline.nanosLeft() > 0) {
      MILLISECONDS.timedWait(this, 5);
      looks = tree.isAlive() && !tree.isWorking() ? looks + 1 : 0;
    }
  }

  /**
   * Whether the program has printed the expected number of bytes, or a line that already differs.
   */
  private synchronized boolean hasPrintedAsMuchAs(Output expected) {
    Bytes out = Bytes.of(stdout.toByteArray());
    Bytes errors = Bytes.of(stderr.toByteArray());
    return departs(out, expected.stdout())
        || departs(errors, expected.stderr())
        || (out.size() >= expected.stdout().size() && errors.size() >= expected.stderr().size());
  }

  private static boolean departs(Bytes actual, Bytes expected) {
    return actual.endsLine() && actual.commonPrefix(expected) < actual.size();
  }

  private synchronized Progress drain(int expectedStatus) {
    if (failure != null) {
      throw failure;
    }
    boolean meant = status == expectedStatus || (status == Signals.TERM_STATUS && terminated);
    Signals.refuse(status, meant, this::printed);
    Output output =
        new Output(Bytes.of(stdout.toByteArray()), Bytes.of(stderr.toByteArray()), status);
    stdout.reset();
    stderr.reset();
    return new Progress(output, over);
  }

  private synchronized String printed() {
    return OutputTail.of("standard output", stdout.toByteArray())
        + OutputTail.of("standard error", stderr.toByteArray());
  }

  private void feed(OutputStream pipe) throws IOException, InterruptedException {
    for (Optional<Bytes> next = input.take(); next.isPresent(); next = input.take()) {
      pipe.write(next.get().toArray());
      pipe.flush();
    }
  }

  private void capture(InputStream pipe, ByteArrayOutputStream bytes, String name, int lineLimit)
      throws IOException {
    byte[] buffer = new byte[8192];
    int linesLeft = lineLimit;
    while (linesLeft > 0) {
      int count = pipe.read(buffer);
      if (count < 0) {
        return;
      }
      int taken = 0;
      for (; taken < count && linesLeft > 0; taken++) {
        linesLeft -= buffer[taken] == '\n' ? 1 : 0;
      }
      synchronized (this) {
        notifyAll();
        if (taken > Session.OUTPUT_LIMIT - bytes.size()) {
          String most = (Session.OUTPUT_LIMIT >> 20) + " MiB";
          failure = new EngineFailure(Kind.FLOOD, name + " grew past " + most);
          return;
        }
        bytes.write(buffer, 0, taken);
      }
    }
    synchronized (this) {
      readerLeft = true;
    }
  }

  private synchronized void exited(int exitStatus) {
    writer.interrupt();
    // Whether a program meets the closed pipe is a race, so it must not show in the status.
    status = readerLeft && exitStatus == Signals.PIPE_STATUS ? 0 : exitStatus;
    over = true;
    notifyAll();
  }
}
