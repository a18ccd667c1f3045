package dev.hqlbook.conformance.process;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** What tests of real child processes share. */
public final class Children {
  /** Shell code that starts a sleeper whose parent is gone, and writes its pid to the file $P. */
  public static final String ORPHAN = "(sleep 300 & echo $! > \"$P\"); ";

  private Children() {}

  /** Asserts that the process whose pid is in the file has died. */
  public static void assertDead(Path pidFile) throws IOException {
    long pid = Long.parseLong(Files.readString(pidFile).strip());
    assertTrue(
        ProcessHandle.of(pid).filter(process -> !LinuxSession.isZombie(process)).isEmpty(),
        "process " + pid + " is still alive");
  }

  /** Waits for a condition; the test's own timeout ends the wait if it never holds. */
  public static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(2);
    }
  }

  /** Waits until a child has written something to the file. */
  public static void awaitFile(Path file) throws Exception {
    await(() -> Files.exists(file) && Files.size(file) > 0);
  }
}
