package dev.hqlbook.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A Spark master and two workers, each a process of its own, that listen on loopback alone. */
final class StandaloneCluster implements AutoCloseable {
  static final Path LIB = Path.of("target/lib").toAbsolutePath();
  static final String LOOPBACK = "127.0.0.1";

  private final Path folder;
  private final String url;
  private final List<Process> processes = new ArrayList<>();

  StandaloneCluster(Path folder) throws IOException {
    this.folder = folder;
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    url = "spark://" + LOOPBACK + ":" + port;
    start("master", "master.Master", "--port", "" + port);
  }

  void startWorkers() throws Exception {
    await("the master", () -> log("master").contains("I have been elected leader"));
    for (String name : List.of("worker1", "worker2")) {
      start(
          name,
          "worker.Worker",
          "--cores",
          "1",
          "--memory",
          "1g",
          "--work-dir",
          folder.resolve(name).toString(),
          url);
    }
    await("the workers", () -> log("master").split("Registering worker", -1).length == 3);
  }

  String url() {
    return url;
  }

  /** Kills an executor that one of these workers has started, as a crash would. */
  void killAnExecutor() {
    ProcessHandle executor =
        processes.stream()
            .flatMap(Process::children)
            .filter(child -> child.info().command().orElse("").endsWith("java"))
            .findFirst()
            .orElseThrow();
    assertTrue(executor.destroyForcibly());
  }

  long executorsLaunched() throws IOException {
    return log("master").lines().filter(line -> line.contains("Launching executor")).count();
  }

  /** The lines of the executors' logs that tell of errors. */
  String executorErrors() {
    StringBuilder errors = new StringBuilder();
    try (Stream<Path> all = Files.walk(folder, 4)) {
      for (Path log : all.filter(path -> path.endsWith("stderr")).toList()) {
        new String(Files.readAllBytes(log), UTF_8)
            .lines()
            .filter(line -> line.matches(".*(ERROR|Error).*"))
            .forEach(line -> errors.append(line).append('\n'));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return errors.toString();
  }

  /** Where the executors keep their shuffles. */
  Path scratch() {
    return folder.resolve("scratch");
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int i = 0; !condition.call(); i++) {
      assertTrue(i < 12_000, "ten minutes passed without " + what);
      Thread.sleep(50);
    }
  }

  private String log(String name) throws IOException {
    return new String(Files.readAllBytes(folder.resolve(name + ".log")), UTF_8);
  }

  private void start(String name, String main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                LIB.resolve("jars") + "/*",
                "org.apache.spark.deploy." + main,
                "--host",
                LOOPBACK,
                "--webui-port",
                "0"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(name + ".log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                LIB.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                LOOPBACK,
                "SPARK_LOCAL_DIRS",
                scratch().toString()));
    processes.add(builder.start());
  }

  @Override
  public void close() {
    for (Process process : processes) {
      List<ProcessHandle> all =
          Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
      all.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }
}
