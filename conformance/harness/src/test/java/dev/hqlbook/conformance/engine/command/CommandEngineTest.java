package dev.hqlbook.conformance.engine.command;

import static dev.hqlbook.conformance.process.Children.ORPHAN;
import static dev.hqlbook.conformance.process.Children.assertDead;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The engine is {@code sh -c}, so each program is a script. */
@Timeout(60)
@EnabledOnOs(OS.LINUX)
class CommandEngineTest {
  @TempDir Path directory;
  private Session session;

  private Session open(Duration timeout) {
    EngineCommand shell = new EngineCommand(List.of("sh", "-c"), directory);
    Engine engine = new CommandEngine("sh", shell, Map.of("P", pidFile().toString()));
    session = engine.open(new Setup(Map.of("in/a.txt", Bytes.of("a\n")), Set.of(), timeout));
    return session;
  }

  private Session open() {
    return open(Duration.ofSeconds(30));
  }

  private Path pidFile() {
    return directory.resolve("pid");
  }

  private static Output output(String stdout, String stderr, int status) {
    return new Output(Bytes.of(stdout), Bytes.of(stderr), status);
  }

  private static String failure(Kind kind, Executable call) {
    EngineFailure failure = assertThrows(EngineFailure.class, call);
    assertEquals(kind, failure.kind(), failure.reason());
    return failure.reason();
  }

  @AfterEach
  void closeSession() {
    session.close();
  }

  @Test
  void streamsStatusAndFilesComeBackApart() throws IOException {
    Bytes binary = Bytes.of(new byte[] {0, -1, '\r'});
    List<String> script = List.of("cat in/a.txt; cat > b; echo no >&2; exit 3");
    Output output = open().run(new Invocation(script, Map.of(), binary, Invocation.ALL_LINES));
    assertEquals(output("a\n", "no\n", 3), output);
    assertEquals(binary, session.files().read("b"));
    assertEquals(List.of("b", "in"), session.files().list("."));
  }

  @Test
  void fullPipesInEveryDirectionDoNotDeadlock() {
    Bytes much = Bytes.of("x".repeat(1 << 20));
    List<String> script = List.of("tee copy >&2; cat copy");
    Output output = open().run(new Invocation(script, Map.of(), much, Invocation.ALL_LINES));
    assertEquals(new Output(much, much, 0), output);
  }

  @Test
  void theEnvironmentIsFixed() {
    Invocation env = new Invocation(List.of(), Map.of("TZ", "UTC"), Bytes.EMPTY, 100);
    Set<String> names =
        open()
            .runProgram("env", env)
            .stdout()
            .text()
            .lines()
            .map(line -> line.substring(0, line.indexOf('=')))
            .filter(name -> !name.equals("JAVA_HOME"))
            .collect(Collectors.toSet());
    assertEquals(Set.of("PATH", "HOME", "TMPDIR", "P", "TZ"), names);
  }

  @Test
  void closingRemovesAllThatTheEngineMadeButFollowsNoLink() throws IOException {
    Files.writeString(pidFile(), "kept");
    String script = "mktemp; pwd; ln -s \"${P%/*}\" link; chmod 0 in";
    List<String> made = open().run(Invocation.of(script)).stdout().text().lines().toList();
    assertThrows(IOException.class, () -> session.files().read("link/pid"));
    assertThrows(IOException.class, () -> session.files().write("link/pid", Bytes.EMPTY, false));
    session.close();
    assertEquals(2, made.size());
    made.forEach(path -> assertFalse(Files.exists(Path.of(path).getParent()), path));
    assertEquals("kept", Files.readString(pidFile()));
  }

  @Test
  void aSleepingChildThatInheritsStandardOutputDiesWithTheEngine() throws IOException {
    assertEquals(output("done\n", "", 0), open().run(Invocation.of(ORPHAN + "echo done")));
    assertDead(pidFile());
  }

  @Test
  void aTimeoutShowsWhatArrivedAndLeavesNoOrphan() throws IOException {
    open(Duration.ofSeconds(1)).start(Invocation.of(ORPHAN + "echo so far; sleep 300"));
    String reason = failure(Kind.TIMEOUT, () -> session.settle(Output.NONE, true));
    assertEquals("still running after 1 s\nits standard output ends with:\n  so far", reason);
    assertDead(pidFile());
  }

  @Test
  void deathByASignalIsACrashWhateverWasPrinted() {
    Invocation dying = Invocation.of("echo 'evaluation failure: x' >&2; kill -9 $$");
    assertTrue(failure(Kind.CRASH, () -> open().run(dying)).startsWith("killed by signal 9\n"));
  }

  @Test
  void aFloodOnEitherStreamIsStopped() {
    failure(Kind.FLOOD, () -> open().run(Invocation.of("yes")));
    failure(Kind.FLOOD, () -> session.run(Invocation.of("trap '' PIPE; yes >&2; sleep 300")));
  }

  @Test
  void anEndlessProgramEndsWhenItsReaderLeaves() {
    Invocation yes = new Invocation(List.of("exec yes"), Map.of(), Bytes.EMPTY, 2);
    assertEquals(output("y\ny\n", "", 0), open().run(yes));
  }

  @Test
  void aLiveProgramAnswersLineByLine() {
    open().start(Invocation.of("while read l; do sleep 0.05; echo \"<$l>\"; done; exit 4"));
    assertEquals(new Progress(Output.NONE, false), session.settle(Output.NONE, false));
    session.send(Bytes.of("a\n"));
    Output echoed = output("<a>\n", "", 0);
    assertEquals(new Progress(echoed, false), session.settle(echoed, false));
    session.closeInput();
    assertEquals(new Progress(output("", "", 4), true), session.settle(Output.NONE, true));
  }

  @Test
  void aLiveProgramsWrongOrUnexpectedLineIsReportedWithoutWaiting() {
    open().start(Invocation.of("echo early; exec cat"));
    assertEquals(output("early\n", "", 0), session.settle(Output.NONE, false).output());
    session.send(Bytes.of("b\n"));
    assertEquals(output("b\n", "", 0), session.settle(output("longer\n", "", 0), false).output());
  }

  @Test
  void killLetsALiveProgramFinishItsWork() {
    open().start(Invocation.of("trap 'echo bye; exit 143' TERM; echo up; read line"));
    session.settle(output("up\n", "", 0), false);
    session.kill();
    assertEquals(new Progress(output("bye\n", "", 143), true), session.settle(Output.NONE, true));
  }

  @Test
  void closingStopsALiveProgram() throws IOException {
    open().start(Invocation.of(ORPHAN + "echo up; sleep 300"));
    session.settle(output("up\n", "", 0), false);
    session.close();
    assertDead(pidFile());
  }
}
