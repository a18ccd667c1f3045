package dev.hqlbook.conformance.port;

import static dev.hqlbook.conformance.process.Children.ORPHAN;
import static dev.hqlbook.conformance.process.Children.assertDead;
import static dev.hqlbook.conformance.process.Children.await;
import static dev.hqlbook.conformance.process.Children.awaitFile;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** When the program starts and ends, and whose turn it is. */
class JsonlPortLifecycleTest extends ShellPorts {
  private static final Duration BRIEF = Duration.ofMillis(100);

  /** Logs each request, and answers with its id once the file {@code go} exists. */
  private static final String GATED =
      """
      echo $$ > pid
      while next; do echo "$line" >> log; until [ -e go ]; do sleep 0.01; done; ok $id; done
      """;

  private record Caller<T>(Thread thread, FutureTask<T> result) {}

  private static <T> Caller<T> inBackground(Callable<T> call) throws Exception {
    FutureTask<T> result = new FutureTask<>(call);
    Thread thread = new Thread(result);
    thread.start();
    await(() -> thread.getState() == Thread.State.TIMED_WAITING);
    return new Caller<>(thread, result);
  }

  private Caller<Reply> blockedRequest(JsonlPort port) throws Exception {
    Caller<Reply> caller = inBackground(() -> port.request("first"));
    awaitFile(directory.resolve("log"));
    return caller;
  }

  private void openGate() throws Exception {
    Files.createFile(directory.resolve("go"));
  }

  @Test
  void theProgramStartsAtTheFirstRequestAndIsKept() throws Exception {
    JsonlPort port = port(PID);
    assertFalse(port.isRunning());
    assertEquals(data(port.request("a")), data(port.request("a")));
  }

  @Test
  void theExecutableIsLookedForAtEachRequest() throws Exception {
    Path file = directory.resolve("late");
    JsonlPort port = port(JsonlPort.builder(file).arguments("-c", "exit 3"));
    failed(PortError.MISSING_EXECUTABLE, port.request("a"));
    Files.createSymbolicLink(file, Path.of("/bin/sh"));
    failed(PortError.NATIVE_EXIT, port.request("a"));
    failed(PortError.MISSING_EXECUTABLE, port(JsonlPort.builder(directory)).request("a"));
  }

  @Test
  void aFileThatCannotBeRunSaysSo() throws Exception {
    Path file = Files.createFile(directory.resolve("plain"));
    Reply reply = port(JsonlPort.builder(file)).request("a");
    assertEquals(file + " is not executable", failed(PortError.OTHER, reply).detail());
  }

  @Test
  void aReplyThenAnExitIsASuccessAndIdsGoOnAfterTheRestart() throws Exception {
    JsonlPort port = port("next; ok $id; exit 9");
    for (int id = 1; id <= 10; id++) {
      assertEquals(Integer.toString(id), data(port.request("a")));
      await(() -> !port.isRunning());
    }
  }

  @Test
  void anExitBeforeTheReplyGivesItsStatusAndIsNotRetried() throws Exception {
    JsonlPort port = port("next; echo $id >> log; printf '{\"version\"'; exit 7");
    assertEquals(OptionalInt.of(7), failed(PortError.NATIVE_EXIT, port.request("a")).exitStatus());
    assertEquals("1\n", Files.readString(directory.resolve("log")));
  }

  @Test
  void aBrokenPipeIsAnExit() throws Exception {
    Reply reply = port("kill -9 $$").request("a", "x".repeat(1 << 20));
    assertEquals(OptionalInt.of(137), failed(PortError.NATIVE_EXIT, reply).exitStatus());
  }

  @Test
  void anOrphanThatHoldsThePipeDiesWithTheProgram() throws Exception {
    failed(PortError.NATIVE_EXIT, port("next; " + ORPHAN + "exit 1").request("a"));
    assertDead(pidFile());
  }

  @Test
  void aTimeoutKillsTheWholeTreeAndTheNextRequestStartsAfresh() throws Exception {
    String first = ORPHAN + "sleep 300 & echo $! > child; next; ok 1; next; wait; ";
    JsonlPort port = port("if [ ! -e pid ]; then " + first + "fi; next; ok $id; next");
    data(port.request("a"));
    failed(PortError.UNCERTAIN_NATIVE_OUTCOME, port.request("a", Map.of(), BRIEF));
    assertDead(pidFile());
    assertDead(directory.resolve("child"));
    assertEquals("3", data(port.request("a")));
  }

  @Test
  void theTimeoutCoversAWriteThatBlocks() throws Exception {
    Reply reply = port("exec sleep 300").request("a", "x".repeat(1 << 20), BRIEF);
    failed(PortError.UNCERTAIN_NATIVE_OUTCOME, reply);
  }

  @Test
  void theTimeoutCoversShortWritesThatFillThePipe() throws Exception {
    // It answers one request for each line that comes through the gate, and reads none.
    new ProcessBuilder("mkfifo", "turns").directory(directory.toFile()).start().waitFor();
    JsonlPort port = port("while read -r id; do ok 0; done < turns");
    try (RandomAccessFile turns = new RandomAccessFile(directory.resolve("turns").toFile(), "rw")) {
      Reply reply;
      int id = 0;
      do {
        turns.writeBytes(++id + "\n");
        reply = port.request("a", "x".repeat(3000), Duration.ofSeconds(2));
      } while (reply instanceof Reply.Ok && id < 1000);
      failed(PortError.UNCERTAIN_NATIVE_OUTCOME, reply);
      assertTrue(id > 2);
    }
  }

  @Test
  void drippedBytesDoNotExtendTheTimeout() throws Exception {
    JsonlPort port = port("next; while :; do printf ' '; sleep 0.01; done");
    failed(PortError.UNCERTAIN_NATIVE_OUTCOME, port.request("a", Map.of(), BRIEF));
  }

  @Test
  void whatAKilledProgramWroteNeverReachesALaterRequest() throws Exception {
    JsonlPort port = port("next; if [ $id = 1 ]; then echo no; id=2; ok 0; else ok 5; fi; next");
    failed(PortError.INVALID_PROTOCOL, port.request("a"));
    assertEquals("5", data(port.request("a")));
  }

  @Test
  void callersAreServedOneAtATimeInTheOrderTheyCame() throws Exception {
    JsonlPort port = port(GATED);
    List<Caller<Reply>> callers = new ArrayList<>(List.of(blockedRequest(port)));
    for (int i = 0; i < 5; i++) {
      callers.add(inBackground(() -> port.request("later")));
    }
    openGate();
    for (int i = 0; i < callers.size(); i++) {
      assertEquals(Integer.toString(i + 1), data(callers.get(i).result().get()));
    }
  }

  @Test
  void aRequestThatGaveUpWaitingIsNeverSent() throws Exception {
    JsonlPort port = port(builder(GATED).patience(Duration.ZERO));
    Caller<Reply> first = blockedRequest(port);
    failed(PortError.QUEUE_TIMEOUT, port.request("abandoned", Map.of(), BRIEF));
    openGate();
    assertEquals("1", data(first.result().get()));
    assertEquals("2", data(port.request("last")));
    assertFalse(Files.readString(directory.resolve("log")).contains("abandoned"));
  }

  @Test
  void anInterruptedCallerKillsTheProgram() throws Exception {
    Caller<Reply> caller = blockedRequest(port(GATED));
    caller.thread().interrupt();
    Throwable thrown = assertThrows(ExecutionException.class, caller.result()::get).getCause();
    assertInstanceOf(InterruptedException.class, thrown);
    assertDead(pidFile());
  }

  @Test
  void resetIsHarmlessWhenNothingRunsAndRestartsOtherwise() throws Exception {
    JsonlPort port = port(PID);
    assertTrue(port.reset());
    String pid = data(port.request("a"));
    assertEquals(pid, data(port.request("a")));
    assertTrue(port.reset());
    assertNotEquals(pid, data(port.request("a")));
  }

  @Test
  void resetLetsTheRunningRequestFinish() throws Exception {
    JsonlPort port = port(GATED);
    Caller<Reply> request = blockedRequest(port);
    Caller<Boolean> reset = inBackground(() -> port.reset(Duration.ofMinutes(1)));
    openGate();
    assertEquals("1", data(request.result().get()));
    assertTrue(reset.result().get());
    assertDead(pidFile());
  }

  @Test
  void aResetThatStoppedWaitingStillHappens() throws Exception {
    JsonlPort port = port(GATED);
    Caller<Reply> request = blockedRequest(port);
    assertFalse(port.reset(Duration.ZERO));
    openGate();
    assertEquals("1", data(request.result().get()));
    assertDead(pidFile());
  }

  @Test
  void closeEndsARunningRequestAndRefusesLaterOnes() throws Exception {
    JsonlPort port = port(GATED);
    Caller<Reply> request = blockedRequest(port);
    port.close();
    assertDead(pidFile());
    failed(PortError.NATIVE_EXIT, request.result().get());
    assertEquals("the port is closed", failed(PortError.OTHER, port.request("a")).detail());
  }

  @Test
  void closeLeavesNoThreadOrDescriptor() throws Exception {
    JsonlPort port = port(builder("next; ok 1; next").name("leak-check"));
    data(port.request("a"));
    List<Thread> threads =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("leak-check"))
            .toList();
    assertEquals(3, threads.size());
    int whileOpen = new File("/proc/self/fd").list().length;
    port.close();
    for (Thread thread : threads) {
      thread.join();
    }
    await(() -> new File("/proc/self/fd").list().length <= whileOpen - 2);
  }

  @Test
  void theEndOfTheJvmKillsAProgramThatNobodyClosed() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process jvm =
        new ProcessBuilder(
                java, "-XX:TieredStopAtLevel=1", "-cp", classes, Forgetful.class.getName())
            .directory(directory.toFile())
            .start();
    assertEquals(0, jvm.waitFor());
    assertDead(pidFile());
  }

  /** Leaves behind a program that does not mind the end of its input. */
  static final class Forgetful {
    private Forgetful() {}

    public static void main(String[] arguments) throws InterruptedException {
      String reply = "{\"version\":1,\"request_id\":1,\"ok\":true,\"data\":1}";
      JsonlPort.builder(Path.of("/bin/sh"))
          .arguments("-c", "echo $$ > pid; echo '" + reply + "'; exec sleep 300")
          .build()
          .request("a");
    }
  }

  @Test
  void anIdleExitIsReportedOnceIfThatIsAsked() throws Exception {
    JsonlPort port = port(builder("next; ok 1; exit 3").reportingIdleExits());
    assertEquals("1", data(port.request("a")));
    await(() -> !port.isRunning());
    assertEquals(3, failed(PortError.NATIVE_EXIT, port.request("a")).exitStatus().orElseThrow());
    assertEquals("1", data(port.request("a")));
  }
}
