package dev.hqlbook.tools.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The benchmarks' own logic. Nothing here depends on a measured time. */
class BenchTest {
  @TempDir Path folder;

  @Test
  void documentsAgreeWhateverTheirSpelling() throws IOException {
    assertEquals(
        inOrder("{\"a\":2.50,\"b\":\"\",\"c\":[\"é\"]}\n"),
        inOrder("{ \"c\": [\"\\u00e9\"], \"b\": null, \"a\": \"2.4999999999\" }"));
  }

  @Test
  void documentsDifferInAnyValueKeyOrOrder() throws IOException {
    String right = inOrder("{\"a\":1.25,\"b\":[\"x\",\"y\"]} 7");
    for (String wrong :
        List.of(
            "{\"a\":1.26,\"b\":[\"x\",\"y\"]} 7",
            "{\"b\":1.25,\"a\":[\"x\",\"y\"]} 7",
            "{\"a\":1.25,\"b\":[\"y\",\"x\"]} 7",
            "{\"a\":1.25} 7",
            "7 {\"a\":1.25,\"b\":[\"x\",\"y\"]}",
            "{\"a\":1.25,\"b\":[\"x\",\"y\"]}")) {
      assertNotEquals(right, inOrder(wrong), wrong);
    }
  }

  @Test
  void groupsMayComeInAnyOrderButKeepTheirOwnTotals() throws IOException {
    String right = Documents.inAnyOrder(printed("{\"k\":\"a\",\"n\":1} {\"k\":\"b\",\"n\":2}"));
    assertEquals(
        right, Documents.inAnyOrder(printed("{\"k\":\"b\",\"n\":2} {\"k\":\"a\",\"n\":1}")));
    assertNotEquals(
        right, Documents.inAnyOrder(printed("{\"k\":\"a\",\"n\":2} {\"k\":\"b\",\"n\":1}")));
  }

  @Test
  void rolledCsvAgreesWithTheSameRecordsAsJson() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Files.writeString(out.resolve("p.csv"), "n,who\n1.5,\"a, b\"\n");
    Files.writeString(out.resolve("p_000001.csv"), "n,who\n2,c\n");
    assertEquals(
        inOrder("{\"who\":\"a, b\",\"n\":1.5} {\"who\":\"c\",\"n\":2}"),
        Documents.inCsvFiles(folder));
  }

  @Test
  void aTestRunMustPassTheStatedNumber() throws IOException {
    Contender.Answer answer = Outcomes.passing("200 passed");
    assertEquals("every example passes", answer.in(printed("200 passed in 1 s")));
    assertThrows(IOException.class, () -> answer.in(printed("1200 passed")));
  }

  @Test
  void eventsAreAboutThreeHundredBytesAndTheSameEachTime() throws IOException {
    Events.writeJsonLines(folder.resolve("a"), 1000);
    Events.writeJsonLines(folder.resolve("b"), 1000);
    assertEquals(-1, Files.mismatch(folder.resolve("a"), folder.resolve("b")));
    assertEquals(1000, Files.readAllLines(folder.resolve("a")).size());
    assertEquals(300, Files.size(folder.resolve("a")) / 1000.0, 10);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRaceFailsOnADifferentAnswerOrABadStatus() throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/bin/time")), "needs GNU time");
    Race race = new Race(folder, 0, new PrintStream(OutputStream.nullOutputStream()));
    Contender one = new Contender("one", Documents::inOrder, "echo", "1");
    Contender same = new Contender("same", Documents::inOrder, "echo", "1.0");
    Contender two = new Contender("two", Documents::inOrder, "echo", "2");
    Contender broken = new Contender("broken", Documents::inOrder, "sh", "-c", "echo 1; exit 3");

    assertTrue(race.run(List.of(one, same)).get("same").peakBytes() > 0);
    String differs =
        assertThrows(IOException.class, () -> race.run(List.of(one, two))).getMessage();
    assertTrue(differs.startsWith("two: it gives 1 documents"), differs);
    String fails =
        assertThrows(IOException.class, () -> race.run(List.of(one, broken))).getMessage();
    assertTrue(fails.startsWith("broken: its exit status is 3"), fails);
  }

  @Test
  void theTablesShowMedianTimeAndPeakMemory() {
    List<Workload> all = Workload.all(folder, folder, Size.USUAL);
    Workload filter = all.get(0);
    Timing peer = timing(5, 3);
    Tables tables = new Tables();
    tables.add(filter, Map.of("hql", timing(90, 1, 9, 1.5), "DuckDB", peer));
    tables.add(filter, Map.of("hql", timing(201, 1.5, 1.7), "DuckDB", peer));
    tables.add(filter, Map.of("hql", timing(90, 1)));
    tables.add(all.get(all.size() - 1), Map.of("hql", timing(90, 1), "mdBook", peer));
    assertEquals(
        """
        | Workload | Input | Our time | Our memory | Against | Result |
        | --- | --- | --- | --- | --- | --- |
        | filter | 660,000 events | 1.50 s | 90 MB | DuckDB, 3.00 s | 0.50x its time |
        | filter | 660,000 events | 1.60 s | 201 MB | DuckDB, 3.00 s | 0.53x its time |
        | filter | 660,000 events | 1.00 s | 90 MB | DuckDB, not run |  |
        | site | 200 chapters | 1.00 s | 90 MB | mdBook, 3.00 s | 3.00x as fast |
        """,
        tables.results());
  }

  private static Timing timing(int megabytes, double... runs) {
    Timing timing = new Timing();
    for (double seconds : runs) {
      timing.add(seconds, megabytes * 1_000_000L);
    }
    return timing;
  }

  private String inOrder(String json) throws IOException {
    return Documents.inOrder(printed(json));
  }

  private Path printed(String text) throws IOException {
    Files.writeString(folder.resolve(Contender.STDOUT), text);
    return folder;
  }
}
