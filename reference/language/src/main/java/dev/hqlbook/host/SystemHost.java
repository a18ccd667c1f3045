package dev.hqlbook.host;

import dev.hqlbook.diagnostic.Stopped;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The real machine as a host: the disk, the environment and the wall clock.
 *
 * <p>It leaves the JVM to its owner, so it is safe in a server and under a test runner. It adds no
 * shutdown hook, prints through {@code System.out} and {@code System.err}, and closes no stream
 * that it was given. See {@code book/start/embedding.md}.
 */
public class SystemHost implements Host, AutoCloseable {
  /** How often a followed file is looked at. Polling works on every file system. */
  private static final long POLL_MILLIS = 50;

  /** No wait is longer, so that an idle sink sees its file rotated. */
  private static final long LONGEST_WAIT_MILLIS = 500;

  private final Path directory;
  private final InputStream input;
  private final OutputStream output;
  private final OutputStream errors;
  private final boolean readsSystemIn;
  private final Semaphore bell = new Semaphore(0);
  private @Nullable BlockingFeed stdin;
  private volatile boolean stop;

  /** A host in this process's working directory, with the streams that {@code System} has now. */
  public SystemHost() {
    this(Path.of(""));
  }

  /** A host whose relative paths start in {@code directory}. */
  public SystemHost(Path directory) {
    this(directory, System.in, System.out, System.err);
  }

  /** A host with standard streams of its own, which the caller closes. */
  @SuppressWarnings("ReferenceEquality") // Asks whether it is that very stream.
  public SystemHost(Path directory, InputStream input, OutputStream output, OutputStream errors) {
    this.directory = directory.toAbsolutePath();
    this.input = input;
    this.output = output;
    this.errors = errors;
    this.readsSystemIn = input == System.in;
  }

  @Override
  public Path workingDirectory() {
    return directory;
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    return Files.isRegularFile(file) || !Files.exists(file)
        ? new FileOutput(file, options)
        : openPipe(file, options);
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) throws IOException {
    if (stdin == null) {
      stdin = new BlockingFeed(input, this::wake);
    }
    return stdin.read(buffer, offset, length);
  }

  @Override
  public @Nullable Path inputFile() {
    Path file = Path.of("/dev/stdin");
    return readsSystemIn && Files.isRegularFile(file) ? file : null;
  }

  @Override
  public List<Path> upstreamFiles() {
    return readsSystemIn ? UpstreamProcesses.files(Path.of("/proc")) : List.of();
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
    return new BlockingFeed(() -> new FileInputStream(special.toFile()), this::wake);
  }

  @Override
  public OutputStream stdout() {
    return new Flushing(output);
  }

  @Override
  public OutputStream stderr() {
    return new Flushing(errors);
  }

  @Override
  public Map<String, String> environment() {
    return System.getenv();
  }

  @Override
  public long now() {
    return System.currentTimeMillis();
  }

  @Override
  public String zone() {
    // A system that does not name its zone gives one such as GMT+02:00.
    String name = ZoneId.systemDefault().getId();
    return name.matches("GMT[+-].*:.*") ? name.substring("GMT".length()) : name;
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
      requestStop();
    }
  }

  @Override
  public void requestStop() {
    stop = true;
    wake();
  }

  @Override
  public boolean stopRequested() {
    return stop;
  }

  /**
   * Ends the thread that waits for standard input, if a program has read any. Java cannot interrupt
   * every read: one that is blocked in {@code System.in} stays, on a daemon thread, until it
   * returns.
   */
  @Override
  public void close() {
    if (stdin != null) {
      stdin.endHelper();
    }
  }

  /** Makes {@link #await} return, for a subclass that has its own reasons to stop. */
  protected final void wake() {
    bell.release();
  }

  /** A named pipe does not open until it has a reader, and no signal interrupts that. */
  private FileOutput openPipe(Path file, OpenOption... options) throws IOException {
    FutureTask<FileOutput> opening = new FutureTask<>(() -> new FileOutput(file, options));
    BlockingFeed.daemon(opening).start();
    try {
      while (true) {
        try {
          return opening.get(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException noReaderYet) {
          if (stopRequested()) {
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

  /** Flushes after each write, and throws the errors that a {@code PrintStream} keeps quiet. */
  private static final class Flushing extends OutputStream {
    private final OutputStream target;

    Flushing(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int unit) throws IOException {
      write(new byte[] {(byte) unit}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      target.write(bytes, offset, length);
      target.flush();
      if (target instanceof PrintStream printer && printer.checkError()) {
        throw new IOException("the stream cannot be written");
      }
    }
  }
}
