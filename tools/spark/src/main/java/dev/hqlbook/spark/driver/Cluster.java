package dev.hqlbook.spark.driver;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.spark.task.Rank;
import dev.hqlbook.spark.task.Scan;
import dev.hqlbook.spark.task.Slot;
import dev.hqlbook.spark.wire.GiveUp;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** The connection to Spark. It is made when a program first needs it, and serves all later ones. */
public final class Cluster implements AutoCloseable {
  private static final long POLL_MILLIS = 50;
  private static final int MOST_POLLS_FOR_TASKS = 100;

  private final @Nullable String master;
  private @Nullable JavaSparkContext context;

  /** With no {@code master}, it is that of {@code spark-submit}, or else this machine. */
  public Cluster(@Nullable String master) {
    this.master = master;
  }

  public synchronized JavaSparkContext context() {
    if (context == null) {
      context = await(() -> new JavaSparkContext(configuration()));
    }
    return context;
  }

  /** The settings of the file systems, as Spark has them. */
  public Configuration hadoop() {
    try {
      return context().hadoopConfiguration();
    } catch (Broken broken) {
      throw broken.asFailure();
    }
  }

  private SparkConf configuration() {
    SparkConf settings =
        (master == null
                ? new SparkConf().setIfMissing("spark.master", "local[*]")
                : new SparkConf().setMaster(master))
            .setIfMissing("spark.app.name", "hql-spark")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .setIfMissing("spark.kryo.referenceTracking", "false")
            .setIfMissing("spark.kryoserializer.buffer.max", "1g")
            // As in Results.close, no reply may be under way when Spark stops.
            .setIfMissing("spark.cleaner.referenceTracking.blocking.shuffle", "true")
            .setIfMissing("spark.ui.showConsoleProgress", "false")
            .registerKryoClasses(new Class<?>[] {Slot.class, Rank.class});
    if (!isSubmitted()) {
      settings.setIfMissing("spark.ui.enabled", "false");
    }
    if (settings.get("spark.master").matches("local(\\[.*)?")) {
      settings
          .set("spark.driver.bindAddress", "127.0.0.1")
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.ui.enabled", "false");
    } else if (!isSubmitted()) {
      settings.setIfMissing(
          "spark.jars", String.join(",", JavaSparkContext.jarOfClass(Cluster.class)));
    }
    return settings;
  }

  /**
   * Whether {@code spark-submit} started this JVM, and so has chosen the web UI and sent the jar.
   */
  public static boolean isSubmitted() {
    return Boolean.getBoolean("SPARK_SUBMIT");
  }

  /** Runs some jobs, and cancels them if the program is stopped or they end otherwise. */
  <T> T run(String description, Supplier<T> jobs) {
    JavaSparkContext spark = context();
    String group = UUID.randomUUID().toString();
    try {
      return await(
          () -> {
            spark.setJobGroup(group, description);
            return jobs.get();
          });
    } catch (Stopped asked) {
      if (!spark.sc().isStopped()) {
        spark.sc().cancelJobGroupAndFutureJobs(group);
      }
      throw asked;
    }
  }

  /**
   * Waits, for five seconds at most, until the tasks of a job that was given up have ended. Spark
   * counts them a moment late, so even the first look follows a pause.
   */
  void awaitTasks() {
    SparkContext spark = context().sc();
    int polls = 0;
    do {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    } while (++polls < MOST_POLLS_FOR_TASKS
        && !spark.isStopped()
        && Arrays.stream(spark.statusTracker().getExecutorInfos())
            .anyMatch(executor -> executor.numRunningTasks() > 0));
  }

  /**
   * Spark blocks its caller, so it is called on another thread while this one listens for a stop.
   */
  private static <T> T await(Supplier<T> work) {
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(work, task -> Guard.newHelper(task).start());
    while (true) {
      try {
        return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        Guard.poll();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new Stopped();
      } catch (ExecutionException e) {
        Guard.poll();
        throw explained(e);
      }
    }
  }

  private static RuntimeException explained(Throwable fault) {
    Throwable root = fault;
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof GiveUp giveUp) {
        return giveUp;
      } else if (cause instanceof Failure failure) {
        return new GiveUp("a task failed: " + failure.getMessage());
      } else if (cause instanceof Scan.Unshared) {
        return new Broken(String.valueOf(cause.getMessage()));
      }
      root = cause;
    }
    String what = root instanceof SparkException ? root.getMessage() : root.toString();
    return new Broken(
        "Spark could not run this: " + String.valueOf(what).lines().findFirst().orElse(""));
  }

  /** Spark itself has failed. Running on the driver instead would hide that, and may take days. */
  static final class Broken extends RuntimeException {
    Broken(String message) {
      super(message);
    }

    Failure asFailure() {
      return new Failure(Kind.IO_FAILURE, String.valueOf(getMessage()));
    }
  }

  @Override
  public synchronized void close() {
    if (context != null) {
      context.close();
    }
  }
}
