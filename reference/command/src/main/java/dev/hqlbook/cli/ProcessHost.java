package dev.hqlbook.cli;

import dev.hqlbook.host.Console;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.SystemHost;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The host of the {@code hql} command, which owns its process: it adds the raw standard streams,
 * the terminal and signals to the system host.
 *
 * <p>While it is open, SIGINT, SIGTERM and SIGHUP request a stop, and the process ends, with the
 * signal's status, once the host is closed.
 */
public final class ProcessHost extends SystemHost {
  /** After a signal, how long a write to a reader that takes nothing may hold up the end. */
  private static final long PATIENCE_MILLIS = 1000;

  /** After a signal, how long closing files may take. */
  private static final long LONGEST_STOP_MILLIS = 60_000;

  private final FileOutputStream stdout = new FileOutputStream(FileDescriptor.out);
  private final FileOutputStream stderr = new FileOutputStream(FileDescriptor.err);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final List<FileOutput> pipes = new CopyOnWriteArrayList<>();
  private @Nullable FileOutput output;
  private @Nullable FileOutput errors;
  private @Nullable Screen screen;
  private volatile boolean editing;
  private volatile boolean signalled;
  private volatile boolean stop;

  /** Starts to listen for signals. */
  public ProcessHost() {
    Runtime.getRuntime().addShutdownHook(new Stopper());
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    FileOutput opened = super.write(file, options);
    if (!Files.isRegularFile(file) && Files.exists(file)) {
      pipes.removeIf(old -> !old.isOpen());
      pipes.add(opened);
    }
    return opened;
  }

  /** A channel, since closing one frees a thread that is stuck writing to it. */
  @Override
  public OutputStream stdout() {
    if (output == null) {
      output = new FileOutput(stdout.getChannel());
    }
    return screen == null ? output : screen.over(output, true);
  }

  @Override
  public OutputStream stderr() {
    if (errors == null) {
      errors = new FileOutput(stderr.getChannel());
    }
    return screen == null ? errors : screen.over(errors, false);
  }

  /** Has the standard streams go through a screen from now on. */
  Screen screen() {
    screen = new Screen(this, stderr(), isTerminal(1), isTerminal(2));
    return screen;
  }

  /** Java 17 can tell only whether both input and output are a terminal, so Linux is asked. */
  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17.
  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return descriptor == 1 && System.console() != null;
    }
  }

  @Override
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(super.environment());
    // The launcher sets LC_ALL for the JVM's sake, and passes on the user's as "" or "=VALUE".
    String locale = System.getProperty("hql.user.LC_ALL");
    if (locale != null) {
      variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale.substring(1));
    }
    return variables;
  }

  @Override
  public void requestStop() {
    signalled = true;
    setInterrupted(true);
  }

  @Override
  public boolean stopRequested() {
    return stop;
  }

  @Override
  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17.
  public @Nullable Console console() throws IOException {
    if (System.console() == null) {
      return null;
    }
    editing = true;
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return new LineEditor(Path.of(home, ".hql_history"), this::setInterrupted);
  }

  /** The program has closed its files, so a signal need wait no longer. */
  @Override
  public void close() {
    closed.countDown();
  }

  /** Ctrl-C in the REPL stops one entry and is withdrawn for the next. A signal is for good. */
  private void setInterrupted(boolean interrupted) {
    stop = interrupted || signalled;
    wake();
  }

  /** Runs when the JVM begins to exit, and holds that up until the program has ended. */
  private final class Stopper extends Thread {
    @Override
    public void run() {
      requestStop();
      try {
        // At a prompt nothing is open, and nothing would notice the request.
        if (!closed.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS) && !editing) {
          stdout.close();
          for (FileOutput pipe : pipes) {
            pipe.close();
          }
          // Last, as it tells of files that could not be closed.
          if (!closed.await(10 * PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
            stderr.close();
            closed.await(LONGEST_STOP_MILLIS, TimeUnit.MILLISECONDS);
          }
        }
      } catch (IOException | InterruptedException e) {
        // The process is ending, and there is nobody left to tell.
      }
    }
  }
}
