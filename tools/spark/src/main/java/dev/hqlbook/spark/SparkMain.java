package dev.hqlbook.spark;

import dev.hqlbook.cli.Cli;
import dev.hqlbook.cli.ProcessHost;
import dev.hqlbook.conformance.server.PortServer;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.spark.driver.Cluster;
import dev.hqlbook.spark.driver.SparkUse;
import dev.hqlbook.spark.driver.Trace;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code hql-spark} command, and the main class for {@code spark-submit}. */
public final class SparkMain {
  private final SparkOptions options;
  private final Cluster cluster;
  private final OutputStream traces;

  private SparkMain(SparkOptions options, Cluster cluster, OutputStream traces) {
    this.options = options;
    this.cluster = cluster;
    this.traces = traces;
  }

  /** Runs one command and exits with its status. */
  public static void main(String[] arguments) {
    int status;
    try {
      SparkOptions options = SparkOptions.parse(List.of(arguments));
      try (OutputStream traces = openTrace(options.trace());
          Cluster cluster = new Cluster(options.master())) {
        SparkMain main = new SparkMain(options, cluster, traces);
        status = options.rest().equals(List.of("--jsonl")) ? main.serve() : main.runHere();
      }
    } catch (SparkOptions.Misuse | IOException | UncheckedIOException | Failure e) {
      System.err.println("hql-spark: " + e.getMessage());
      status = 2;
    }
    // YARN takes a driver that exits, even with 0, for one that has failed.
    if (status != 0 || !Cluster.isSubmitted()) {
      System.exit(status);
    }
  }

  private int runHere() throws IOException {
    try (ProcessHost host = new ProcessHost()) {
      if (options.rest().equals(List.of("--help")) || options.rest().equals(List.of("-h"))) {
        host.stdout().write(SparkOptions.HELP.getBytes(StandardCharsets.UTF_8));
      }
      return run(options.rest(), host);
    }
  }

  /**
   * Serves the harness. The examples' files are in this JVM's memory, where only local tasks find
   * them.
   */
  private int serve() throws IOException {
    if (options.parts() || (options.master() != null && !options.master().startsWith("local"))) {
      throw new SparkOptions.Misuse(
          "--jsonl keeps files in memory, so it takes neither --parts nor a cluster");
    }
    // Starts Spark, for which no example should have to wait.
    cluster.hadoop();
    try (SparkEngine engine = new SparkEngine(this::run)) {
      PortServer.serve(
          engine, new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    }
    return 0;
  }

  private int run(List<String> arguments, Host host) {
    Trace trace = new Trace();
    int status =
        Cli.run(arguments, new SparkHost(host, new SparkUse(cluster, options.parts(), trace)));
    try {
      traces.write((trace.toJson() + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(options.trace() + ": " + OsErrors.describe(e), e);
    }
    return status;
  }

  private static OutputStream openTrace(@Nullable String file) throws IOException {
    try {
      return file == null
          ? OutputStream.nullOutputStream()
          : Files.newOutputStream(
              Path.of(file), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new IOException(file + ": " + OsErrors.describe(e), e);
    }
  }
}
