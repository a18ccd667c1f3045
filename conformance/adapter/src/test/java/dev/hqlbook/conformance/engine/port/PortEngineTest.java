package dev.hqlbook.conformance.engine.port;

import static dev.hqlbook.conformance.process.Children.ORPHAN;
import static dev.hqlbook.conformance.process.Children.assertDead;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An adapter that misbehaves on request. */
@Timeout(60)
@EnabledOnOs(OS.LINUX)
class PortEngineTest {
  /** Answers a run with its own pid, unless the run's argument is "odd": then it runs odd.sh. */
  private static final String ADAPTER =
      """
      ok() { printf '{"version":1,"request_id":%s,"ok":true,"data":%s}\\n' $id "$1"; }
      no() { printf '{"version":1,"request_id":%s,"ok":false,"error":"%s"}\\n' $id "$1"; }
      files() { ok '{"stdout":"","stderr":"","status":0,"files":'"$1}"; }
      while IFS= read -r line; do
        id=${line#*_id\\":}; id=${id%%,*};
        case $line in
          *'"health"'*) ok '{"protocol":1,"operations":[],"name":"toy","features":["x"]}' ;;
          *'"odd"'*) . ./odd.sh ;;
          *) ok '{"stdout":"'$$'","stderr":"","status":0}' ;;
        esac
      done
      """;

  private static final Duration AMPLE = Duration.ofSeconds(30);

  @TempDir Path directory;
  private PortEngine engine;

  @BeforeEach
  void makeEngine() throws IOException {
    Files.writeString(directory.resolve("adapter.sh"), ADAPTER);
    EngineCommand command = new EngineCommand(List.of("sh", "adapter.sh"), directory);
    engine = new PortEngine("", command, Map.of("P", "pid"));
  }

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  private Session open(Duration timeout) {
    return engine.open(new Setup(Map.of("a", Bytes.of("1")), Set.of(), timeout));
  }

  private String pid() {
    try (Session session = open(AMPLE)) {
      return session.run(Invocation.of("plain")).stdout().text();
    }
  }

  private Output misbehave(Session session, String script) throws IOException {
    Files.writeString(directory.resolve("odd.sh"), script);
    return session.run(Invocation.of("odd"));
  }

  @Test
  void oneProcessServesManyExamples() {
    assertEquals(new EngineInfo("toy", "", Set.of("x")), engine.info());
    assertEquals(pid(), pid());
  }

  @Test
  void sessionsThatAreOpenAtOnceHaveAProcessEach() {
    try (Session session = engine.open(new Setup(Map.of(), Set.of(Features.SANDBOX), AMPLE))) {
      assertNotEquals(session.run(Invocation.of("plain")).stdout().text(), pid());
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("echo 'oops, no JSON'", Kind.PROTOCOL, "is not JSON: oops, no JSON"),
        Arguments.of("sleep 300", Kind.TIMEOUT, "still running after 0.001 s"),
        Arguments.of("echo Traceback >&2; exit 3", Kind.CRASH, "ends with:\n  Traceback"),
        Arguments.of("cat /dev/zero", Kind.FLOOD, "over 16 MiB"),
        Arguments.of("no 'crash: signal 11'", Kind.CRASH, "signal 11"),
        Arguments.of("no 'timeout: it loops'", Kind.TIMEOUT, "it loops"),
        Arguments.of("no unknown_operation", Kind.PROTOCOL, "refused `run`: unknown_operation"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aBrokenEngineCostsOneExampleAndLeavesNothing(String script, Kind kind, String reason)
      throws IOException {
    String before = pid();
    try (Session session = open(script.startsWith("sleep") ? Duration.ofMillis(1) : AMPLE)) {
      String litter = ORPHAN + "mktemp -d > made; ";
      EngineFailure failure =
          assertThrows(EngineFailure.class, () -> misbehave(session, litter + script));
      assertEquals(kind, failure.kind(), failure.reason());
      assertTrue(failure.reason().contains(reason), failure.reason());
    }
    assertDead(directory.resolve("pid"));
    assertFalse(Files.exists(Path.of(Files.readString(directory.resolve("made")).strip())));
    assertNotEquals(before, pid());
  }

  static Stream<Arguments> senselessReplies() {
    return Stream.of(
        Arguments.of("ok null", "`stdout` must be a string or"),
        Arguments.of("ok '{\"stdout\":\"\",\"stderr\":\"\",\"status\":-9}'", "but is -9"),
        Arguments.of("files '{\"a\":{\"base64\":\"*\"}}'", "`a` is not base64"),
        Arguments.of("files '{\"a\":\"\\udc80\"}'", "half a surrogate pair"),
        Arguments.of("files '{\"" + "a/".repeat(20_000) + "\":\"\"}'", "over 1024 characters"),
        Arguments.of("files '{\"../escaped\":\"\"}'", "not a plain relative path"),
        Arguments.of("files '{\"'$PWD'/escaped\":\"\"}'", "not a plain relative path"),
        Arguments.of("files '{\"a\":\"\",\"a/b\":\"\"}'", "cannot be laid out"));
  }

  @ParameterizedTest
  @MethodSource("senselessReplies")
  void aSenselessReplyIsAProtocolErrorThatNamesTheField(String script, String reason)
      throws IOException {
    try (Session session = open(AMPLE)) {
      assertEquals(List.of("a"), session.files().list("."));
      EngineFailure failure = assertThrows(EngineFailure.class, () -> misbehave(session, script));
      assertEquals(Kind.PROTOCOL, failure.kind());
      assertTrue(failure.reason().contains(reason), failure.reason());
    }
    assertFalse(Files.exists(directory.resolve("escaped")));
  }

  @Test
  void theFilesOfAReplyReplaceThoseThatWereSent() throws IOException {
    try (Session session = open(AMPLE)) {
      session.run(Invocation.of("plain"));
      assertEquals(Bytes.of("1"), session.files().read("a"));
      misbehave(session, "files '{\"d/\":\"\",\"e/f\":{\"base64\":\"/w==\"}}'");
      assertEquals(List.of("d", "e"), session.files().list("."));
      assertEquals(Bytes.of(new byte[] {-1}), session.files().read("e/f"));
    }
  }

  @Test
  void closingEndsEveryProcess() throws IOException {
    Files.writeString(directory.resolve("pid"), pid());
    engine.close();
    assertDead(directory.resolve("pid"));
  }
}
