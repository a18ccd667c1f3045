package dev.hqlbook.spark;

import dev.hqlbook.cli.Cli;
import dev.hqlbook.cli.ProcessHost;
import dev.hqlbook.conformance.server.PortServer;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.spark.driver.Cluster;
import dev.hqlbook.spark.driver.SparkUse;
import dev.hqlbook.spark.driver.Trace;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** The {@code hql-spark} command, and the main class for {@code spark-submit}. */
public final class SparkMain {
  private SparkMain() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] arguments) {
    int status;
    try {
      SparkOptions options = SparkOptions.parse(List.of(arguments));
      try (Cluster cluster = new Cluster(options.master())) {
        status =
            options.rest().equals(List.of("--jsonl"))
                ? serve(options, cluster)
                : run(options, cluster);
      }
    } catch (IllegalArgumentException | IOException e) {
      System.err.println("hql-spark: " + e.getMessage());
      status = 2;
    }
    System.exit(status);
  }

  private static int run(SparkOptions options, Cluster cluster) throws IOException {
    Trace trace = new Trace();
    int status;
    try (OutputStream traces = openTrace(options);
        ProcessHost host = new ProcessHost()) {
      if (options.rest().equals(List.of("--help")) || options.rest().equals(List.of("-h"))) {
        host.stdout().write(SparkOptions.HELP.getBytes(StandardCharsets.UTF_8));
      }
      status =
          Cli.run(
              options.rest(), new SparkHost(host, new SparkUse(cluster, options.parts(), trace)));
      traces.write((trace.toJson() + "\n").getBytes(StandardCharsets.UTF_8));
    }
    return status;
  }

  /**
   * Serves the harness. The examples' files are in this JVM's memory, where only local tasks find
   * them.
   */
  private static int serve(SparkOptions options, Cluster cluster) throws IOException {
    if (options.master() != null && !options.master().startsWith("local")) {
      throw new IllegalArgumentException(
          "--jsonl keeps files in memory, so it needs a local master");
    }
    try (OutputStream traces = openTrace(options);
        SparkEngine engine = new SparkEngine(cluster, traces)) {
      PortServer.serve(
          engine, new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    }
    return 0;
  }

  private static OutputStream openTrace(SparkOptions options) throws IOException {
    try {
      return options.trace() == null
          ? OutputStream.nullOutputStream()
          : Files.newOutputStream(
              Path.of(options.trace()), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new IOException(options.trace() + ": " + OsErrors.describe(e), e);
    }
  }
}
