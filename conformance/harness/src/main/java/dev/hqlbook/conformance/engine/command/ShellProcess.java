package dev.hqlbook.conformance.engine.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.process.ProcessTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A real shell that runs one command after another, and keeps its state between them ({@code
 * book/harness/shell.md}). After each command it prints a random mark and the status on both
 * streams, so a command counts as done only when the shell itself says so.
 */
final class ShellProcess {
  /**
   * The shell's program. Requests and marks use descriptors of their own, closed for the command,
   * so that it can neither read the next request nor redirect a mark. It is one line, so that the
   * shell's messages give line numbers within the command. {@code __own} reaches the shell's own
   * commands past any function of the same name.
   */
  private static final String LOOP =
      """
      exec 6<&0 7>&1 8>&2 </dev/null; __newline=$1; shift; __status=0; \
      case ${BASH_VERSION-}${ZSH_VERSION-} in '') __own=command ;; *) __own=builtin ;; esac; \
      __restore() { "$__own" return "$__status"; }; \
      while { IFS= "$__own" read -r __request <&6; } 2>/dev/null; do \
      { "$__own" eval "$__request"; __restore && "$__own" :; } 2>/dev/null; \
      "$__own" eval "$__command" 6<&- 7>&- 8>&-; \
      { __status=$?; "$__own" printf '\\001%s%03d' "$__mark" "$__status" >&7; %ERRORS%} 2>/dev/null; \
      done""";

  private static final String MARK_ERRORS = "\"$__own\" printf '\\001%s000' \"$__mark\" >&8; ";
  private static final int STATUS_DIGITS = 3;

  /** The time that a process has to die, as after {@code kill}, once the shell has ended. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final ProcessTree tree;
  private final Thread writer;
  private final boolean merged;
  private final String mark =
      "\1" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());

  /** The lines still to be written; an empty one marks the end. */
  private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();

  private final Capture stdout = new Capture("standard output");
  private final Capture stderr = new Capture("standard error");
  private boolean answered;
  private @Nullable Integer exitStatus;
  private @Nullable EngineFailure failure;

  /** Starts the builder's command, a POSIX shell that calls itself {@code name} in messages. */
  ShellProcess(ProcessBuilder builder, String name) {
    merged = builder.redirectErrorStream();
    List<String> words = new ArrayList<>(builder.command());
    words.addAll(List.of("-c", LOOP.replace("%ERRORS%", merged ? "" : MARK_ERRORS), name, "\n"));
    try {
      tree = ProcessTree.start(builder.command(words), "shell");
    } catch (IOException e) {
      throw new EngineFailure(Kind.CRASH, "cannot start the shell: " + e.getMessage());
    }
    writer = tree.writeInput(this::feed);
    tree.readOutput(stdout::fill);
    if (!merged) {
      tree.readErrors(stderr::fill);
    }
    tree.whenExited(this::exited);
  }

  /** Runs a command, which may have several lines. */
  Output run(String command, int expectedStatus, Deadline deadline) {
    String quoted = CommandSession.quoted(command).replace("\n", "'\"$__newline\"'");
    // The shell adds the first byte, so a command that lists its variables prints no mark.
    requests.add("__mark=" + mark.substring(1) + " __command=" + quoted + "\n");
    if (!await(this::isDone, deadline)) {
      close();
      throw new EngineFailure(
          Kind.CRASH,
          "the shell exited with status "
              + exitStatus
              + (answered
                  ? "; to show an exit, put the command in parentheses"
                  : " before any command; `shell` must be a POSIX shell, such as sh, bash or zsh")
              + printed());
    }
    answered = true;
    return take(expectedStatus);
  }

  /** Lets the shell exit, and refuses what outlives it or is printed after the last command. */
  void finish(Deadline deadline) {
    requests.add("");
    await(() -> false, deadline);
    List<String> left = tree.survivors(GRACE);
    close();
    if (!left.isEmpty()) {
      throw new EngineFailure(
          Kind.CRASH,
          "the shell left " + String.join(", ", left) + " running; end it with `kill`, or `wait`");
    }
    if (!printed().isEmpty()) {
      throw new EngineFailure(Kind.CRASH, "there is output after the last command" + printed());
    }
  }

  void close() {
    writer.interrupt();
    tree.close();
  }

  /** Waits for the condition or the shell's exit, and says whether the condition holds. */
  private synchronized boolean await(BooleanSupplier done, Deadline deadline) {
    try {
      while (failure == null && exitStatus == null && !done.getAsBoolean()) {
        if (deadline.nanosLeft() <= 0) {
          throw new EngineFailure(Kind.TIMEOUT, deadline.missed().reason() + printed());
        }
        NANOSECONDS.timedWait(this, deadline.nanosLeft());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineFailure(Kind.CRASH, "the run was interrupted");
    }
    if (failure != null) {
      throw failure;
    }
    return done.getAsBoolean();
  }

  private synchronized boolean isDone() {
    return stdout.isMarked() && (merged || stderr.isMarked());
  }

  private synchronized Output take(int expectedStatus) {
    int status = stdout.status();
    Output output = new Output(stdout.take(), merged ? Bytes.EMPTY : stderr.take(), status);
    Signals.refuse(
        status,
        status == expectedStatus,
        () ->
            OutputTail.of(stdout.name, output.stdout().toArray())
                + OutputTail.of(stderr.name, output.stderr().toArray()));
    return output;
  }

  private synchronized String printed() {
    return stdout.tail() + stderr.tail();
  }

  private synchronized void exited(int status) {
    exitStatus = status;
    notifyAll();
  }

  private void feed(OutputStream pipe) throws IOException, InterruptedException {
    for (String next = requests.take(); !next.isEmpty(); next = requests.take()) {
      pipe.write(next.getBytes(UTF_8));
      pipe.flush();
    }
  }

  /** What has come out of a pipe and was not yet taken, with a character for each byte. */
  private final class Capture {
    private final String name;
    private final StringBuilder text = new StringBuilder();
    private int markAt = -1;

    Capture(String name) {
      this.name = name;
    }

    void fill(InputStream pipe) throws IOException {
      byte[] buffer = new byte[8192];
      for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
        synchronized (ShellProcess.this) {
          ShellProcess.this.notifyAll();
          int searched = text.length() - mark.length();
          text.append(new String(buffer, 0, count, ISO_8859_1));
          markAt = markAt < 0 ? text.indexOf(mark, searched) : markAt;
          if (text.length() > Session.OUTPUT_LIMIT + mark.length() + STATUS_DIGITS) {
            String most = (Session.OUTPUT_LIMIT >> 20) + " MiB";
            failure = new EngineFailure(Kind.FLOOD, name + " grew past " + most);
            return;
          }
        }
      }
    }

    boolean isMarked() {
      return markAt >= 0 && text.length() >= end();
    }

    int status() {
      return Integer.parseInt(text, end() - STATUS_DIGITS, end(), 10);
    }

    /** What precedes the mark. What a background job printed after it goes to the next command. */
    Bytes take() {
      Bytes printed = Bytes.of(text.substring(0, markAt).getBytes(ISO_8859_1));
      text.delete(0, end());
      markAt = -1;
      return printed;
    }

    String tail() {
      String printed = markAt < 0 ? text.toString() : text.substring(0, markAt);
      return OutputTail.of(name, printed.getBytes(ISO_8859_1));
    }

    private int end() {
      return markAt + mark.length() + STATUS_DIGITS;
    }
  }
}
