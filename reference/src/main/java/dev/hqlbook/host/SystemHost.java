package dev.hqlbook.host;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * This process as a host: the disk, the standard streams, the wall clock and signals.
 *
 * <p>While it is open, SIGINT, SIGTERM and SIGHUP request a stop, and the process ends, with the
 * signal's status, once the host is closed.
 */
public final class SystemHost implements Host, AutoCloseable {
  /** How often a followed file is looked at. Polling works on every file system. */
  private static final long POLL_MILLIS = 50;

  /** No wait is longer, so that an idle sink sees its file rotated. */
  private static final long LONGEST_WAIT_MILLIS = 500;

  /** After a signal, how long a write to a reader that takes nothing may hold up the end. */
  private static final long PATIENCE_MILLIS = 1000;

  /** After a signal, how long closing files may take. */
  private static final long LONGEST_STOP_MILLIS = 60_000;

  private final FileOutputStream stdout = new FileOutputStream(FileDescriptor.out);
  private final FileOutputStream stderr = new FileOutputStream(FileDescriptor.err);
  private final Semaphore bell = new Semaphore(0);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final List<FileChannel> pipes = new CopyOnWriteArrayList<>();
  private @Nullable Feed stdin;
  private @Nullable FileOutput output;
  private @Nullable FileOutput errors;
  private volatile boolean editing;
  private volatile boolean signalled;
  private volatile boolean stop;

  /** Starts to listen for signals. */
  public SystemHost() {
    Runtime.getRuntime().addShutdownHook(new Stopper());
  }

  @Override
  public Path workingDirectory() {
    return Path.of("").toAbsolutePath();
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    Set<OpenOption> all = new HashSet<>(Set.of(StandardOpenOption.WRITE));
    Collections.addAll(all, options);
    if (Files.isRegularFile(file) || !Files.exists(file)) {
      return new FileOutput(FileChannel.open(file, all));
    }
    FileChannel pipe = openPipe(file, all);
    pipes.removeIf(old -> !old.isOpen());
    pipes.add(pipe);
    return new FileOutput(pipe);
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) throws IOException {
    if (stdin == null) {
      stdin = new BlockingFeed(new FileInputStream(FileDescriptor.in), bell::release);
    }
    return stdin.read(buffer, offset, length);
  }

  @Override
  public @Nullable Path inputFile() {
    Path input = Path.of("/dev/stdin");
    return Files.isRegularFile(input) ? input : null;
  }

  @Override
  public List<Path> upstreamFiles() {
    return Pipeline.descriptors(Path.of("/proc"));
  }

  @Override
  public @Nullable Path findOpenFile(Object key, Path was) {
    return Linux.findOpenFile(Path.of("/proc/self/fd"), key, was);
  }

  @Override
  public boolean copyAcl(Path from, Path to) {
    return !"Linux".equals(System.getProperty("os.name")) || Linux.copyAcl(from, to);
  }

  @Override
  public Feed feed(Path special) throws IOException {
    special.getFileSystem().provider().checkAccess(special, AccessMode.READ);
    // A channel's stream seeks to learn what is available, which a pipe refuses.
    return new BlockingFeed(() -> new FileInputStream(special.toFile()), bell::release);
  }

  /** A channel, since closing one frees a thread that is stuck writing to it. */
  @Override
  public OutputStream stdout() {
    if (output == null) {
      output = new FileOutput(stdout.getChannel());
    }
    return output;
  }

  @Override
  public OutputStream stderr() {
    if (errors == null) {
      errors = new FileOutput(stderr.getChannel());
    }
    return errors;
  }

  @Override
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    // The launcher sets LC_ALL for the JVM's sake, and passes on the user's as "" or "=VALUE".
    String locale = System.getProperty("hql.user.LC_ALL");
    if (locale != null) {
      variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale.substring(1));
    }
    return variables;
  }

  @Override
  public long now() {
    return System.currentTimeMillis();
  }

  @Override
  public void await(Wait wait) {
    long millis =
        Math.min(wait.deadline() - now(), wait.files() ? POLL_MILLIS : LONGEST_WAIT_MILLIS);
    try {
      if (bell.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
        bell.drainPermits();
      }
    } catch (InterruptedException e) {
      stop = true;
    }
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
    return new LineEditor(Path.of(home, ".hql_history"), this::requestStop);
  }

  /** The program has closed its files, so a signal need wait no longer. */
  @Override
  public void close() {
    closed.countDown();
  }

  /** A named pipe does not open until it has a reader, and no signal interrupts that. */
  private FileChannel openPipe(Path file, Set<OpenOption> options) throws IOException {
    FutureTask<FileChannel> opening = new FutureTask<>(() -> FileChannel.open(file, options));
    BlockingFeed.daemon(opening).start();
    try {
      while (true) {
        try {
          return opening.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException noReaderYet) {
          if (stop) {
            throw new Stopped();
          }
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (InterruptedException e) {
      throw new Stopped();
    }
  }

  private void requestStop(boolean requested) {
    stop = requested || signalled;
    bell.release();
  }

  /** Runs when the JVM begins to exit, and holds that up until the program has ended. */
  private final class Stopper extends Thread {
    @Override
    public void run() {
      signalled = true;
      requestStop(true);
      try {
        // At a prompt nothing is open, and nothing would notice the request.
        if (!closed.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS) && !editing) {
          stdout.close();
          for (FileChannel pipe : pipes) {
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
