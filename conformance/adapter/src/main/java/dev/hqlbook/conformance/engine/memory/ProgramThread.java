package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Limits;
import dev.hqlbook.host.Wait;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.session.FileNames;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A guarded thread that runs one process after another, since starting a thread costs more than
 * most examples do. A guarded thread has one host for life, so this host stands for whichever
 * process is current.
 */
final class ProgramThread implements Host, FileNames {
  /** The feature that an example needs if it meets {@link #LIMITS}. */
  static final String CAPPED = "capped";

  /** Small enough that examples which share a heap cannot exhaust it with one value. */
  private static final Limits LIMITS = new Limits(2_000_000, 16_000_000);

  private final Semaphore work = new Semaphore(0);
  private volatile @Nullable MemoryProcess current;

  private ProgramThread() {}

  /** A waiting thread, which gives itself to {@code whenFree} after each process. */
  static ProgramThread start(
      ToIntBiFunction<List<String>, Host> command, Consumer<ProgramThread> whenFree) {
    ProgramThread thread = new ProgramThread();
    Guard.newThread(thread, () -> thread.serve(command, whenFree)).start();
    return thread;
  }

  void accept(MemoryProcess process) {
    current = process;
    work.release();
  }

  void retire() {
    work.release();
  }

  private void serve(
      ToIntBiFunction<List<String>, Host> command, Consumer<ProgramThread> whenFree) {
    while (true) {
      work.acquireUninterruptibly();
      MemoryProcess process = current;
      if (process == null) {
        return;
      }
      int status;
      try {
        status = command.applyAsInt(process.arguments(), this);
      } catch (RuntimeException | Error e) {
        process.crashed(e);
        return;
      }
      current = null;
      whenFree.accept(this);
      process.exited(status);
    }
  }

  private MemoryProcess process() {
    return Objects.requireNonNull(current);
  }

  @Override
  public boolean mayHaveFileNamed(String name) {
    return process().machine().mayHaveFileNamed(name);
  }

  @Override
  public Path workingDirectory() {
    return process().machine().disk().directory();
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    return process().machine().write(file, options);
  }

  @Override
  public @Nullable Path findOpenFile(Object key, Path was) {
    return process().machine().find(key);
  }

  @Override
  public boolean isClaimed(Path file) {
    return process().machine().isClaimed(file);
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) {
    return process().readInput(buffer, offset, length);
  }

  @Override
  public OutputStream stdout() {
    return process().stdout();
  }

  @Override
  public OutputStream stderr() {
    return process().stderr();
  }

  @Override
  public Map<String, String> environment() {
    return process().environment();
  }

  @Override
  public long now() {
    return process().machine().now();
  }

  @Override
  public void await(Wait wait) {
    process().await(wait);
  }

  @Override
  public boolean stopRequested() {
    return process().stopRequested();
  }

  @Override
  public Limits limits() {
    return LIMITS;
  }
}
