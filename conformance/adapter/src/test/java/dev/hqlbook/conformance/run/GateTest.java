package dev.hqlbook.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.Fuzzing;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.run.Verdict.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final String PRINT = "0123456789abcdef";

  private static Gate gate(Baseline baseline, List<Result> results, Allowances allowances) {
    return new Gate(
        baseline,
        "known.txt",
        results.stream().map(Result::identity).toList(),
        "c.md#gone"::equals,
        allowances);
  }

  private static Baseline baseline(String text) {
    return BaselineFile.parse(new SourceText(Path.of("known.txt"), Bytes.of(text)));
  }

  private static Result result(String id, Kind kind) {
    Verdict verdict =
        switch (kind) {
          case PASSED -> new Verdict.Passed();
          case SKIPPED -> new Verdict.Skipped("needs live");
          case MISMATCH ->
              new Verdict.Differed(List.of(new Mismatch(Mismatch.Part.STATUS, 1, "", "")));
          default -> new Verdict.Broke(kind, 1, "");
        };
    return new Result(id, PRINT, false, "", "c.md", 1, verdict, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "c.md#a, MISMATCH, true",
    "c.md#a, CRASH, false",
    "c.md#a, PASSED, false",
    "c.md#a, SKIPPED, true",
    "c.md#b, MISMATCH, false",
    "c.md#b, PASSED, true"
  })
  void onlyWhatIsListedMayFail(String id, Kind kind, boolean passes) {
    List<Result> results = List.of(result(id, kind));
    assertEquals(
        passes, gate(baseline("c.md#a mismatch"), results, Allowances.NONE).passes(results));
  }

  @ParameterizedTest
  @CsvSource({
    "'', SKIPPED, false",
    "c.md#a mismatch, SKIPPED, false",
    "c.md#a skipped, SKIPPED, true",
    "c.md#a skipped, PASSED, true",
    "c.md#a skipped, MISMATCH, false",
    "c.md#a @ffffffffffffffff mismatch, MISMATCH, false"
  })
  void aNewSkipFailsAndWhatRunsAtLastIsJudged(String entry, Kind kind, boolean passes) {
    List<Result> results = List.of(result("c.md#a", kind));
    assertEquals(
        passes,
        gate(baseline("# hql-book baseline, version 2\n" + entry), results, Allowances.NONE)
            .passes(results));
  }

  @Test
  void aRunMayHaveOnlyTheAllowancesOfItsBaseline() {
    Allowances loose = new Allowances(true, List.of(" a\n#b "), List.of("*.log"));
    Baseline strict =
        baseline(
            gate(Baseline.EMPTY, List.of(), Allowances.NONE)
                .updated(List.of(), Set.of())
                .baseline()
                .text());
    Baseline lenient =
        baseline(
            gate(Baseline.EMPTY, List.of(), loose).updated(List.of(), Set.of()).baseline().text());
    assertEquals(3, gate(strict, List.of(), loose).objections(List.of()).size());
    assertTrue(gate(lenient, List.of(), loose).passes(List.of()));
    assertTrue(gate(lenient, List.of(), Allowances.NONE).passes(List.of()));
  }

  @Test
  void anUpdateKeepsReasonsCommentsAndWhatDidNotRun() {
    Baseline old =
        baseline(
            """
            \uFEFF# Streams\r
            c.md#fixed mismatch\r
              c.md#worse\tmismatch  no  streams yet\r
            \r
            my notes.md#unselected timeout\r
            c.md#gone crash\r
            """);
    List<Result> results =
        List.of(
            result("c.md#worse", Kind.CRASH),
            result("c.md#fixed", Kind.PASSED),
            result("a.md#new", Kind.FLOOD));
    assertEquals(
        """
        # hql-book baseline, version 2
        features: live
        allowance: none
        a.md#new @0123456789abcdef flood
        # Streams
        c.md#worse @0123456789abcdef crash no  streams yet
        my notes.md#unselected timeout
        """,
        gate(old, results, Allowances.NONE).updated(results, Set.of("live")).baseline().text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~c.md#a                            | known.txt:2: a line is
          c.md#a missmatch                   | did you mean `mismatch`?
          c.md#a passing                      | is no kind of failure
          c.md#a crash~c.md#a crash          | known.txt:2: c.md#a is listed twice
          ~# hql-book baseline, version 3    | of a later version
          """)
  void aWrongLineIsNamed(String text, String message) {
    String said =
        assertThrows(BookException.class, () -> baseline(text.replace('~', '\n'))).getMessage();
    assertTrue(said.contains(message), said);
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of(
            "c.md#a crash",
            "b#é flood",
            "\n",
            "\n",
            "\n",
            "\r",
            " ",
            "\t",
            "#",
            "why",
            "\0",
            "\u2028",
            "\uFEFF")
        .list()
        .ofMaxSize(10)
        .map(parts -> String.join("", parts));
  }

  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 500, seed = "5")
  void anyTextIsRefusedAtALineOrReadsBackAsWritten(@ForAll("scraps") String text) {
    String written;
    try {
      written = baseline(text).text();
    } catch (BookException e) {
      assertTrue(e.getMessage().matches("(?s)known.txt:\\d+: .*"), e.getMessage());
      return;
    }
    assertEquals(written, baseline(written).text());
  }

  @Test
  void aChaptersNameMayHoldSpacesAndHashes() {
    Baseline.Entry entry = baseline("C# notes.md#a crash see #4\n").entries().get(0);
    assertEquals("C# notes.md#a", entry.example().id());
    assertEquals("see #4", entry.reason());
  }

  @ParameterizedTest
  @CsvSource({
    "c.md#* mismatch, MISMATCH, true",
    "c.* mismatch see #4 now, MISMATCH, true",
    "c.md#? mismatch, CRASH, false",
    "* mismatch, PASSED, false",
    "* mismatch, SKIPPED, false",
    "* skipped, SKIPPED, true",
    "d* mismatch, MISMATCH, false",
    "* mismatch;c* crash, CRASH, true",
    "c* crash;* mismatch, CRASH, false",
    "c.md#a passed;* mismatch, PASSED, true",
    "c.md#a passed;* mismatch, MISMATCH, false",
    "c.md#a flaky, PASSED, true",
    "c.md#a flaky, TIMEOUT, true",
    "c.md#a flaky, SKIPPED, false",
    "c.md#a @ffffffffffffffff flaky, MISMATCH, false",
    "* flaky, MISMATCH, true"
  })
  void globsAreAsStrictAsIdsAndFlakyTakesAnyRun(String lines, Kind kind, boolean passes) {
    List<Result> results = List.of(result("c.md#a", kind));
    Baseline known = baseline("# hql-book baseline, version 2\n" + lines.replace(';', '\n'));
    assertEquals(passes, gate(known, results, Allowances.NONE).passes(results));
  }

  private static Gate wholeRun(String text, List<Result> results) {
    return new Gate(
        baseline(text),
        "known.txt",
        results.stream().map(Result::identity).toList(),
        id -> true,
        Allowances.NONE);
  }

  @Test
  void anUpdateKeepsGlobsAndFlakyLinesAndListsTheExceptions() {
    List<Result> results =
        List.of(
            result("c.md#a", Kind.MISMATCH),
            result("c.md#b", Kind.PASSED),
            result("c.md#c", Kind.CRASH),
            result("d.md#a", Kind.PASSED),
            result("d.md#b", Kind.PASSED),
            result("e.md#a", Kind.PASSED));
    Gate before =
        wholeRun(
            "e.md#a flaky a race\n# why\nc* mismatch later\nd* mismatch\nd.md#b passed\ngone/* crash\n",
            results);
    assertEquals(
        List.of("gone/* is listed, but matches no example"),
        before.outdated().stream().map(Gate.Objection::message).toList());
    String text = before.updated(results, Set.of()).baseline().text();
    assertEquals(
        """
        # hql-book baseline, version 2
        features:
        allowance: none
        # why
        c* mismatch later
        c.md#b @0123456789abcdef passed
        c.md#c @0123456789abcdef crash
        e.md#a @0123456789abcdef flaky a race
        """,
        text);
    assertTrue(wholeRun(text, results).passes(results));
    assertEquals(text, wholeRun(text, results).updated(results, Set.of()).baseline().text());
    // A shard does not know that the glob's other examples pass too.
    assertTrue(
        before
            .updated(results.subList(3, 4), Set.of())
            .baseline()
            .text()
            .contains("\nd* mismatch\n"));
  }

  @Test
  void anIdWithAQuestionMarkIsNoGlob() {
    List<Result> results =
        List.of(result("why? b.md#a", Kind.CRASH), result("whys b.md#a", Kind.PASSED));
    assertTrue(wholeRun("why? b.md#a crash", results).passes(results));
  }
}
