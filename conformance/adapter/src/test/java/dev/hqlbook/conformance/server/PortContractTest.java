package dev.hqlbook.conformance.server;

import static dev.hqlbook.conformance.process.Children.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.hqlbook.conformance.Installed;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.Workspace;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import dev.hqlbook.conformance.engine.port.Operation;
import dev.hqlbook.conformance.engine.port.PortEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Holds both sides of the port, and the book's adapter, to the book's schema. */
@Timeout(120)
@EnabledOnOs(OS.LINUX)
class PortContractTest {
  private static final Bytes BINARY = Bytes.of(new byte[] {0, -1, '\r', '\n', -61});
  private static final Map<String, Bytes> FILES =
      Map.of("in/a.bin", BINARY, "empty/", Bytes.EMPTY, "b.txt", Bytes.of("é\n"));

  @TempDir Path directory;
  private final PortSchema schema = new PortSchema();

  PortContractTest() throws IOException {}

  /** The program behind a port, with all that passes copied to two files. */
  private Engine recorded(String... program) {
    List<String> words = new ArrayList<>();
    words.addAll(List.of("sh", "-c", "tee requests | \"$@\" | tee replies", "sh"));
    words.addAll(List.of(program));
    return new PortEngine("", new EngineCommand(words, directory), Map.of());
  }

  /** The count is awaited, since {@code tee} may write its file after it passes a line on. */
  private Set<String> checkRecord(int exchanges) throws Exception {
    Path requests = directory.resolve("requests");
    Path replies = directory.resolve("replies");
    await(() -> Files.readAllLines(replies).size() >= exchanges);
    await(() -> Files.readAllLines(requests).size() >= exchanges);
    assertEquals(exchanges, Files.readAllLines(requests).size());
    return schema.check(Files.readAllLines(requests), Files.readAllLines(replies));
  }

  private static Session open(Engine engine, String... needs) {
    return engine.open(new Setup(FILES, Set.of(needs), Duration.ofSeconds(60)));
  }

  private static List<Object> useFiles(Engine engine, String... needs) throws IOException {
    try (Session session = open(engine, needs)) {
      Workspace files = session.files();
      List<Object> seen = new ArrayList<>();
      seen.add(session.run(new Invocation(List.of("empty/c"), Map.of("A", "é"), BINARY, 5)));
      files.makeDirectory("made/deep");
      files.move("empty/c", "made/d");
      files.write("made/d", BINARY, true);
      files.remove("b.txt", false);
      seen.add(session.run(new Invocation(List.of("e"), Map.of(), Bytes.of("1\n2\n"), 1)));
      seen.addAll(List.of(files.list("."), files.list("made"), files.list("empty")));
      seen.addAll(List.of(files.read("made/d"), files.read("in/a.bin")));
      seen.add(assertThrows(IOException.class, () -> files.read("b.txt")).getMessage());
      return seen;
    }
  }

  private static List<Object> goLive(Engine engine) {
    try (Session session = open(engine, Features.LIVE)) {
      List<Object> seen = new ArrayList<>();
      session.start(Invocation.of("log"));
      session.send(BINARY);
      seen.add(session.settle(Output.NONE, false));
      session.advance(Duration.ofSeconds(90));
      session.closeInput();
      seen.add(session.settle(Output.NONE, true));
      session.start(Invocation.of("log"));
      session.kill();
      seen.add(session.settle(Output.NONE, true));
      session.limitDisk(2);
      seen.add(session.run(new Invocation(List.of("full"), Map.of(), BINARY, 5)));
      return seen;
    }
  }

  @Test
  void anEngineIsTheSameThroughThePortAndEveryOperationFitsTheSchema() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    try (Engine direct = ToyEngine.create();
        Engine port =
            recorded(java, "-XX:TieredStopAtLevel=1", "-cp", classes, ToyEngine.class.getName())) {
      assertEquals(direct.info(), port.info());
      assertEquals(useFiles(direct), useFiles(port));
      assertEquals(useFiles(direct, Features.SANDBOX), useFiles(port, Features.SANDBOX));
      assertEquals(goLive(direct), goLive(port));
      Set<String> all =
          Arrays.stream(Operation.values()).map(Operation::code).collect(Collectors.toSet());
      assertEquals(all, schema.operations());
      assertEquals(all, checkRecord(34));
    }
  }

  @Test
  void theBooksAdapterCarriesBytesAndFilesAndFitsTheSchema() throws Exception {
    Installed.assume("python3");
    String adapter = PortSchema.CHAPTERS.resolve("adapter.py").toAbsolutePath().toString();
    try (Engine engine = recorded("python3", adapter, "sh", "-c");
        Session session = open(engine)) {
      List<String> script = List.of("cat in/a.bin; cat > c; rm b.txt; printf $A >&2; exit 3");
      assertEquals(
          new Output(BINARY, Bytes.of("é"), 3),
          session.run(new Invocation(script, Map.of("A", "é"), BINARY, Invocation.ALL_LINES)));
      assertEquals(List.of("c", "empty", "in"), session.files().list("."));
      assertEquals(BINARY, session.files().read("c"));
      assertEquals(
          Output.of(Bytes.of("y\ny\n")),
          session.run(new Invocation(List.of("exec yes"), Map.of(), Bytes.EMPTY, 2)));
      assertEquals(Set.of("health", "run"), checkRecord(5));
    }
  }

  @Test
  void theSchemaRefusesWhatTheHarnessRefuses() throws IOException {
    for (String data :
        List.of(
            "{'stdout':'','stderr':''}",
            "{'stdout':[],'stderr':'','status':0}",
            "{'stdout':'','stderr':'','status':256}",
            "{'stdout':'','stderr':'','status':0,'files':{'a/../b':''}}")) {
      var json = PortSchema.JSON.readTree(data.replace('\'', '"'));
      assertFalse(schema.faults("run.data", json).isEmpty(), data);
    }
  }
}
