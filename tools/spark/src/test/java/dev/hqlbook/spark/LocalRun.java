package dev.hqlbook.spark;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.cli.Cli;
import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.spark.driver.Cluster;
import dev.hqlbook.spark.driver.SparkUse;
import dev.hqlbook.spark.driver.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a command did, on files in memory. */
record LocalRun(int status, String output, String errors, Map<String, String> files) {
  /** A JVM can have only one Spark, so all tests share this. */
  static final Cluster CLUSTER = new Cluster("local[2]");

  static LocalRun plain(Map<String, byte[]> files, String... arguments) {
    MemoryHost host = host(files, 0);
    return of(Cli.run(List.of(arguments), host), host);
  }

  static LocalRun onSpark(
      Map<String, byte[]> files, int partBytes, Trace trace, String... arguments) {
    MemoryHost host = host(files, partBytes);
    return of(
        Cli.run(List.of(arguments), new SparkHost(host, new SparkUse(CLUSTER, false, trace))),
        host);
  }

  private static MemoryHost host(Map<String, byte[]> files, int partBytes) {
    MemoryHost.Builder builder = MemoryHost.builder().variable(Run.PART_BYTES, "" + partBytes);
    files.forEach(builder::file);
    return builder.build();
  }

  private static LocalRun of(int status, MemoryHost host) {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(host.workingDirectory())) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(
            file.getFileName().toString(),
            new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new LocalRun(status, host.output(), host.errors(), files);
  }
}
