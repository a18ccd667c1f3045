package dev.hqlbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.host.SystemHost;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ProgramTest {
  private static Object through(String type, Object value) {
    return Hql.compile("x", "x: " + type).run(Map.of("x", value)).value();
  }

  private static String refusal(String type, Object value) {
    return assertThrows(IllegalArgumentException.class, () -> through(type, value)).getMessage();
  }

  @Test
  void bytesCrossAsCopiedArrays() {
    byte[] octets = {0, -1, 7};
    byte[] back = (byte[]) through("Bytes", octets);
    assertArrayEquals(octets, back);
    assertNotSame(octets, back);
    assertArrayEquals(octets, (byte[]) through("Bytes", "AP8H"));
  }

  @Test
  void timeCrossesAsJavaTime() {
    LocalDate day = LocalDate.of(2028, 2, 29);
    Instant noon = Instant.parse("2028-02-29T12:00:00.5Z");
    assertEquals(day, through("Date", day));
    assertEquals(day, through("Date", "29.02.2028"));
    assertEquals(day.atTime(6, 0), through("DateTime", day.atTime(6, 0)));
    assertEquals(noon, through("Instant", noon.atZone(ZoneId.of("Asia/Tokyo"))));
    assertEquals(Duration.ofMillis(-1), through("Duration", Duration.ofMillis(-1)));
    assertEquals(Map.of("at", noon), through("Data", Map.of("at", noon)));
    assertTrue(refusal("Date", LocalDate.MAX).endsWith("is out of range"));
    assertTrue(refusal("Instant", day).endsWith("2028-02-29 is not Instant"));
  }

  @Test
  void settingsFixTheTimeAndTheZone() {
    Settings settings =
        Settings.builder().now(Instant.parse("2028-02-29T20:00:00Z")).zone("Asia/Tokyo").build();
    Program today = Program.builder("import time\ntoday()").settings(settings).compile();
    assertEquals(LocalDate.of(2028, 3, 1), today.run().value());
    assertThrows(IllegalArgumentException.class, () -> Settings.builder().zone("Tokyo"));
    assertThrows(IllegalArgumentException.class, () -> Settings.builder().now(Instant.MAX));
  }

  @Test
  void aBindingMeetsItsContract() {
    Program program =
        Hql.compile(
            "type Stay : TypeContract { nights : Int = 1, require nights > 0 }\nstay",
            "stay: Stay");
    assertEquals(Map.of("nights", 1L), program.run(Map.of("stay", Map.of())).value());
    String refusal =
        assertThrows(
                IllegalArgumentException.class,
                () -> program.run(Map.of("stay", Map.of("nights", 0))))
            .getMessage();
    assertTrue(refusal.endsWith("`require nights > 0` does not hold"), refusal);
  }

  @Test
  void eachKindOfValueComesBackAsItWentIn() {
    Map.<String, Object>of(
            "Int",
            Long.MIN_VALUE,
            "Decimal",
            new BigDecimal("2.50"),
            "Float",
            0.1,
            "String",
            "\"); 🔑",
            "Bool",
            false,
            "Set<Int>",
            Set.of(1L, 2L),
            "List<Option<Int>>",
            Arrays.asList(1L, null),
            "Map<String, List<Map<Int, Set<String>>>>",
            Map.of("a", List.of(Map.of(1L, Set.of("b")))),
            "Data",
            Map.of("a", Arrays.asList(1L, null, "007", Map.of())))
        .forEach((type, value) -> assertEquals(value, through(type, value), type));
  }

  @Test
  void aBindingIsConvertedToItsDeclaredType() {
    assertEquals(2.0, through("Float", 2));
    assertEquals(0.1, through("Float", 0.1f));
    assertEquals(new BigDecimal("0.1"), through("Decimal", 0.1));
    assertNull(through("Option<Int>", Optional.empty()));
    assertEquals(7L, Hql.compile("x.unwrap_or(7)", "x: Option<Int>").run().value());
  }

  @Test
  void aBindingThatDoesNotFitIsRefused() {
    List<Object> itself = new ArrayList<>();
    itself.add(itself);
    assertEquals("`x` cannot be bound: it nests more than 1000 deep", refusal("Data", itself));
    assertEquals("`x` cannot be bound: NaN is out of range", refusal("Float", Double.NaN));
    assertEquals("`x` cannot be bound: \"1\" is not Int", refusal("Int", "1"));
    assertEquals("`x` cannot be bound: 1.5 is not Int", refusal("Int", 1.5));
    assertEquals("`x` cannot be bound: HQL has no value for a int[]", refusal("Data", new int[0]));
    Program program = Hql.compile("x", "x: Int");
    assertThrows(IllegalArgumentException.class, program::run);
    assertThrows(IllegalArgumentException.class, () -> program.run(Map.of("x", 1, "y", 2)));
  }

  @Test
  void aParameterIsANameAndAKnownType() {
    for (String wrong : List.of("x", "x: Itn", "x: Int = 1", "", "match: Int")) {
      HqlException refused = assertThrows(HqlException.class, () -> Hql.compile("1", wrong));
      assertEquals("<parameter>", refused.diagnostics().get(0).origin());
    }
    assertThrows(IllegalArgumentException.class, () -> Hql.compile("1", "x: Int", "x: Bool"));
  }

  @Test
  void aStreamIsNeverCollected() {
    assertThrows(IllegalStateException.class, () -> Hql.compile("tap(stdin, Json)").run());
    Outcome nested = Hql.compile("[tap(stdin, Json)]").run();
    assertEquals("invalid-argument", nested.diagnostics().get(0).kind());
    assertThrows(HqlException.class, nested::value);
  }

  @Test
  void anEnvironmentValueIsHiddenInEveryPartOfADiagnostic() {
    MemoryHost host = MemoryHost.builder().variable("KEY", "slackwater").build();
    Outcome outcome =
        Hql.compile("import io.env\n[env.var(\"KEY\")] | somes | map(k => source(file(k), Text))")
            .run(host);
    Diagnostic found = outcome.diagnostics().get(0);
    String all =
        found.message()
            + found.notes()
            + found.text()
            + assertThrows(HqlException.class, outcome::value).getMessage();
    assertTrue(found.message().contains("<env KEY>"), all);
    assertFalse(all.contains("slackwater"), all);
    assertEquals("", host.errors());
  }

  @Test
  void runsThatOverlapKeepTheirOwnFilesAndBindings() throws Exception {
    Program program =
        Hql.compile(
            """
            type Row { a: Int, b: Int }
            rows: Seq<Row> = source(file("t.csv"))
            fn scaled(r: Row): Int { (r.a - r.b) * n }
            rows | map(scaled) | sum
            """,
            "n: Int");
    var threads = Executors.newFixedThreadPool(8);
    List<Future<Object>> results = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      String table = i % 2 == 0 ? "a,b\n" + "3,1\n".repeat(50) : "B,A\n" + "1,3\n".repeat(50);
      MemoryHost host = MemoryHost.builder().file("t.csv", table).build();
      Map<String, Integer> bindings = Map.of("n", i);
      results.add(threads.submit(() -> program.run(host, bindings).value()));
    }
    threads.shutdown();
    for (int i = 0; i < results.size(); i++) {
      assertEquals(100L * i, results.get(i).get());
    }
  }

  @Test
  void aWarningFromAFollowDoesNotFailTheRun(@TempDir Path directory) throws Exception {
    Program follow = Hql.compile("concat([\"start\"], tap(file(path).end, Lines))", "path: String");
    Path log = directory.resolve("door.log");
    Map<String, String> writtenAfter = Map.of("start", "opened\nclo", "opened", "shut\n");
    try (SystemHost host = new SystemHost(directory)) {
      Outcome outcome =
          follow.forEach(
              host,
              Map.of("path", log.toString()),
              line -> writtenAfter.containsKey(line) && overwrite(log, writtenAfter.get(line)));
      assertEquals(1, outcome.diagnostics().size());
      assertTrue(outcome.diagnostics().get(0).text().startsWith("evaluation warning"));
      assertTrue(outcome.ok());
    }
  }

  private static boolean overwrite(Path file, String text) {
    try {
      Files.writeString(file, text);
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void whatTheReceiverThrowsReachesTheCaller() {
    Program program = Hql.compile("[1, 2]");
    assertThrows(
        ArithmeticException.class,
        () ->
            program.forEach(
                MemoryHost.builder().build(),
                Map.of(),
                element -> {
                  throw new ArithmeticException();
                }));
    assertEquals(List.of(1L, 2L), program.run().value());
  }

  @Test
  void anInterruptStopsAWaitingRunAndClosesItsFiles(@TempDir Path directory) throws Exception {
    Program copy = Hql.compile("tap(stdin, Lines) | sink(file(\"copy.txt\"), Lines)");
    CompletableFuture<Thread> reader = new CompletableFuture<>();
    Thread caller = Thread.currentThread();
    PipedOutputStream keyboard = new PipedOutputStream();
    PipedInputStream input =
        new PipedInputStream(keyboard) {
          @Override
          public synchronized int read(byte[] into, int at, int most) throws IOException {
            if (available() == 0) {
              reader.complete(Thread.currentThread());
              caller.interrupt();
            }
            return super.read(into, at, most);
          }
        };
    keyboard.write("first line\n".getBytes(UTF_8));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (SystemHost host = new SystemHost(directory, input, printed, printed)) {
      Outcome outcome = copy.run(host);
      assertTrue(Thread.interrupted());
      assertTrue(outcome.stopped());
      assertThrows(HqlException.class, outcome::value);
    }
    assertEquals("first line\n", Files.readString(directory.resolve("copy.txt")));
    reader.get().join();
  }
}
