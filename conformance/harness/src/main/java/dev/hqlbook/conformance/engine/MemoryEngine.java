package dev.hqlbook.conformance.engine;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * The shortest way to an {@link Engine} in this JVM: a function, run on a file system in memory
 * ({@code book/harness/junit.md}).
 *
 * @param run runs one command in a working directory; several threads may call it at once
 */
public record MemoryEngine(String name, BiFunction<Invocation, Path, Output> run)
    implements Engine {
  @Override
  public EngineInfo info() {
    return new EngineInfo(name, "", Set.of());
  }

  @Override
  public Session open(Setup setup) {
    MemoryDisk disk = new MemoryDisk(setup.files(), () -> Session.START_TIME);
    return new Session() {
      @Override
      public Workspace files() {
        return disk.workspace();
      }

      @Override
      public Output run(Invocation invocation) {
        return within(
            Deadline.after(setup.timeout()), () -> run.apply(invocation, disk.directory()));
      }

      @Override
      public void close() {
        disk.close();
      }
    };
  }

  /** Runs on a thread of its own, which is interrupted and left behind if it takes too long. */
  private Output within(Deadline deadline, Callable<Output> command) {
    FutureTask<Output> task = new FutureTask<>(command);
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      String frames =
          Arrays.stream(cause.getStackTrace())
              .limit(8)
              .map(frame -> "\n  at " + frame)
              .collect(Collectors.joining());
      throw new EngineFailure(EngineFailure.Kind.CRASH, cause + frames);
    } catch (TimeoutException e) {
      throw deadline.missed();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineFailure(EngineFailure.Kind.TIMEOUT, "the run was interrupted");
    } finally {
      task.cancel(true);
    }
  }

  @Override
  public void close() {}
}
