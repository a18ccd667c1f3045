package dev.hqlbook.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The command on a standalone cluster, with an input of three times the heap of an executor or of
 * the driver. An executor is killed in the middle of each job.
 */
class ClusterIT {
  private static final int HEAP_MEGABYTES = 128;
  private static final int RECORDS = 200_000;
  private static final int PAD = 2048;

  /**
   * Shares no factor with {@link #RECORDS}, so each record's {@code next} is another's {@code id}.
   */
  private static final long STRIDE = 77_773;

  @TempDir static Path folder;
  private static StandaloneCluster cluster;
  private Process driver;

  @BeforeAll
  static void start() throws Exception {
    cluster = new StandaloneCluster(folder);
    try (BufferedWriter out = Files.newBufferedWriter(folder.resolve("in.jsonl"))) {
      for (int id = 0; id < RECORDS; id++) {
        out.write(record(id) + "\n");
      }
    }
    assertTrue(Files.size(folder.resolve("in.jsonl")) > 3L * (HEAP_MEGABYTES << 20));
    cluster.startWorkers();
  }

  @AfterEach
  void stopDriver() {
    if (driver != null) {
      driver.destroyForcibly();
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static int next(int id) {
    return (int) (id * STRIDE % RECORDS);
  }

  private static String pad(int id) {
    return String.valueOf(10_000_000 + id).repeat(PAD / 8);
  }

  private static String record(int id) {
    return "{\"id\":" + id + ",\"next\":" + next(id) + ",\"pad\":\"" + pad(id) + "\"}";
  }

  @Test
  void sortsIntoOneFile() throws Exception {
    run(
        cluster.scratch(),
        "shuffle_.*\\.data",
        "source(file(\"in.jsonl\")) | sort(r => r.next) | sink(file(\"sorted.jsonl\"))");

    int[] byNext = new int[RECORDS];
    for (int id = 0; id < RECORDS; id++) {
      byNext[next(id)] = id;
    }
    assertLines(List.of(folder.resolve("sorted.jsonl")), at -> record(byNext[at]));
  }

  @Test
  void joinsIntoPartFiles() throws Exception {
    Path parts = folder.resolve("joined.jsonl");
    run(
        parts,
        "part-.*",
        "--parts",
        """
        others = source(file("in.jsonl"))
        source(file("in.jsonl"))
          | join(others, left = l => l.next, right = r => r.id, into = (l, r) => {left: l.pad, right: r.pad})
          | sink(file("joined.jsonl"))
        """);

    assertTrue(Files.exists(parts.resolve("_SUCCESS")));
    assertFalse(Files.exists(parts.resolve("_temporary")));
    assertLines(
        find(parts, "part-.*"),
        id -> "{\"left\":\"" + pad(id) + "\",\"right\":\"" + pad(next(id)) + "\"}");
  }

  @Test
  void namesABadLinePastWhatTheDriverCanHold() throws Exception {
    Files.writeString(folder.resolve("tail.jsonl"), "{\"next\": 1}\n{\"next\": oops}\n");
    long executors = cluster.executorsLaunched();
    driver =
        command(
                "source(files([file(\"in.jsonl\"), file(\"tail.jsonl\")]), JsonLines) | sort(r => r.next) | sink(file(\"none.jsonl\"))")
            .start();

    await("the end", executors + 2, () -> !driver.isAlive());
    assertEquals(1, driver.exitValue());
    assertTrue(
        printed().startsWith("evaluation failure: tail.jsonl: not JSON at line 2"), printed());
    assertFalse(Files.exists(folder.resolve("none.jsonl")));
  }

  private static String printed() throws IOException {
    return Files.readString(folder.resolve("printed.txt"));
  }

  private static ProcessBuilder command(String... arguments) throws IOException {
    Path trace = Files.writeString(folder.resolve("trace.txt"), "");
    Path printed = folder.resolve("printed.txt");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of("../bin/hql-spark").toAbsolutePath().toString(),
                "--master",
                cluster.url(),
                "--trace",
                trace.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(printed.toFile());
    builder.environment().put("SPARK_LOCAL_IP", StandaloneCluster.LOOPBACK);
    builder
        .environment()
        .put(
            "HQL_JAVA_OPTIONS",
            String.join(
                " ",
                "-Xmx" + HEAP_MEGABYTES + "m -XX:+UseSerialGC -XX:TieredStopAtLevel=1",
                "-Dspark.executor.memory=" + HEAP_MEGABYTES + "m",
                "-Dspark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
                // Spark otherwise refuses a heap of under 450 MB.
                "-Dspark.testing.reservedMemory=" + (48 << 20),
                "-Dspark.network.maxRemoteBlockSizeFetchToMem=8m",
                "-Dspark.reducer.maxSizeInFlight=8m",
                "-Dspark.locality.wait=0"));
    return builder;
  }

  /** Runs the command, and kills an executor as soon as a file of some name appears. */
  private void run(Path watched, String name, String... arguments) throws Exception {
    long executors = cluster.executorsLaunched();
    List<Path> before = find(watched, name);
    driver = command(arguments).start();
    await(name, executors + 2, () -> !driver.isAlive() || !before.containsAll(find(watched, name)));
    assertTrue(driver.isAlive(), printed());
    cluster.killAnExecutor();

    await("the end", executors + 3, () -> !driver.isAlive());
    assertEquals("", printed());
    assertEquals(0, driver.exitValue());
    String trace = Files.readString(folder.resolve("trace.txt"));
    assertTrue(trace.startsWith("{\"on_driver\":[],\"on_spark\":1,"), trace);
    assertEquals(
        executors + 3,
        cluster.executorsLaunched(),
        "two executors, and one in place of the one killed");
  }

  /** The master replaces executors without end, so one that dies unasked fails the test at once. */
  private static void await(String what, long mostExecutors, BooleanSupplier condition)
      throws Exception {
    StandaloneCluster.await(
        what,
        () -> {
          assertTrue(cluster.executorsLaunched() <= mostExecutors, cluster::executorErrors);
          return condition.getAsBoolean();
        });
  }

  private static List<Path> find(Path root, String name) {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(path -> path.getFileName().toString().matches(name)).sorted().toList();
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      return List.of();
    }
  }

  private static void assertLines(List<Path> files, IntFunction<String> expected)
      throws IOException {
    int at = 0;
    for (Path file : files) {
      try (Stream<String> lines = Files.lines(file)) {
        for (Iterator<String> each = lines.iterator(); each.hasNext(); at++) {
          assertEquals(expected.apply(at), each.next(), "line " + at);
        }
      }
      Files.delete(file);
    }
    assertEquals(RECORDS, at);
  }
}
