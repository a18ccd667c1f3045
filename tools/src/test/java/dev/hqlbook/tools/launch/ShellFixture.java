package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Runs scripts as a user would type them. A script goes through a file, so its non-ASCII text does
 * not depend on the locale of the tests. {@code $TOOLS} is this checkout's tools module.
 */
final class ShellFixture {
  record Result(int status, String out, String err) {}

  private final Path directory;
  private final Map<String, String> environment = new HashMap<>();
  private int patienceMinutes = 10;

  ShellFixture(Path directory) {
    this.directory = directory;
    environment.put("TOOLS", Path.of("").toAbsolutePath().toString());
  }

  ShellFixture with(String name, Object value) {
    environment.put(name, value.toString());
    return this;
  }

  /** How long a script may run before it is taken to hang. */
  ShellFixture waitingMinutes(int minutes) {
    patienceMinutes = minutes;
    return this;
  }

  ShellFixture firstOnPath(Path folder) {
    return with("PATH", folder.toAbsolutePath() + ":" + System.getenv("PATH"));
  }

  Result run(String script) throws IOException, InterruptedException {
    Path file = Files.writeString(Files.createTempFile(directory, ".script", ""), script);
    Path out = Files.createTempFile(directory, ".out", "");
    Path err = Files.createTempFile(directory, ".err", "");
    ProcessBuilder builder = new ProcessBuilder("sh", "-e", file.toString());
    builder.directory(directory.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      assertTrue(process.waitFor(patienceMinutes, TimeUnit.MINUTES), script);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  /** Ends the test as skipped unless the program is installed, as it is by {@code .ci/run}. */
  void assumeInstalled(String program) throws IOException, InterruptedException {
    assumeTrue(run("command -v " + program).status() == 0, program + " is not installed");
  }

  /** The standard output of a script that must succeed and write no error. */
  String output(String script) throws IOException, InterruptedException {
    Result result = run(script);
    assertEquals(new Result(0, result.out(), ""), result);
    return result.out();
  }
}
