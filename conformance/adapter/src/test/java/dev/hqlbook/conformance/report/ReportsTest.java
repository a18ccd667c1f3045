package dev.hqlbook.conformance.report;

import static dev.hqlbook.conformance.ToyBook.example;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Baseline;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import org.approvaltests.Approvals;
import org.approvaltests.core.Options;
import org.approvaltests.reporters.QuietReporter;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class ReportsTest {
  private final ToyBook book =
      ToyBook.of(
              "# Good\n"
                  + example("out 1\\n", "1\n")
                  + "# Awkward\n"
                  + example("out \\033[31m\\0]]>\\n```\\n::error::100%\\n", "plain\n")
                  + "# Known\n"
                  + example("exit 3", "")
                  + "# Skipped\n<!-- needs: tables -->\n"
                  + example("", ""))
          .with("d|<e>.md", "# Stuck\n" + example("watch f", ""))
          .with("book.toml", "title = 'A <b>ook'\nengines.reference.diagnostics = 'location'")
          .with("known.txt", "c.md#good crash\nc.md#known mismatch\n");
  private final Gate gate =
      new Gate(
          Baseline.read(book.root.resolve("known.txt")),
          "known.txt",
          ExampleIdentity.all(book.read(), ""),
          id -> false,
          Allowances.NONE);
  private final Report report = pinned(book.report());

  /** Without what differs from run to run. */
  private static Report pinned(Report run) {
    List<Result> results =
        run.results().stream()
            .map(
                r ->
                    new Result(
                        r.id(),
                        r.fingerprint(),
                        r.invalid(),
                        r.level(),
                        r.file(),
                        r.line(),
                        r.verdict(),
                        1500))
            .toList();
    EngineInfo engine = new EngineInfo("toy", "1.0", Set.of("live"));
    return new Report(
        run.book(), engine, run.allowances(), run.levels(), Shard.WHOLE, true, results);
  }

  private static void verify(String text) {
    Approvals.verify(text, new Options(new QuietReporter()));
  }

  private Path saved(String name, String text) {
    return book.with(name, text).root.resolve(name);
  }

  private Path shard(int index, Integer... positions) {
    List<Result> share = List.of(positions).stream().map(report.results()::get).toList();
    return saved(
        index + ".json", JsonReport.write(report.with(new Shard(index, 2, "f00d"), true, share)));
  }

  private static void assertRefused(String message, Path... files) {
    String said = assertThrows(BookException.class, () -> Report.read(List.of(files))).getMessage();
    assertTrue(said.contains(message), said);
  }

  private String console(boolean terminal) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ConsoleReport console =
        new ConsoleReport(
            new PrintStream(bytes, true, StandardCharsets.UTF_8), terminal, terminal, 5);
    console.advance();
    console.failure(
        report.results().get(1), "hql-book test b --filter 'c.md#awkward'", Optional.empty());
    console.finish(report, gate, List.of());
    return bytes.toString(StandardCharsets.UTF_8);
  }

  @Test
  void console() {
    verify(console(false));
  }

  @Test
  void onlyATerminalGetsColourAndProgress() {
    assertFalse(console(false).contains("\033"));
    assertTrue(console(true).contains("\033[31m- plain\033[0m"));
    assertTrue(console(true).contains(" 1/5"));
  }

  @Test
  void junit() throws Exception {
    String text = ReportFormat.JUNIT.write(report, gate);
    Document xml =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(Bytes.of(text).toArray()));
    assertTrue(
        xml.getElementsByTagName("failure")
            .item(0)
            .getTextContent()
            .contains("+ \\x1B[31m\\x00]]> (esc)"));
    verify(text);
  }

  @Test
  void github() {
    verify(ReportFormat.GITHUB.write(report, gate));
  }

  @Test
  void markdown() {
    verify(ReportFormat.MARKDOWN.write(report, gate));
  }

  @Test
  void json() {
    String text = ReportFormat.JSON.write(report, gate);
    verify(text);
    assertEquals(report, JsonReport.read(saved("r.json", text)));
  }

  @Test
  void export() {
    Book small =
        ToyBook.of(
                "```x file=in\n\\xFF (esc)\n```\n"
                    + example("copy", "$ A=1 hql '…' < in >> out\nhql: no\n"))
            .with("examples/a", "shared")
            .read();
    verify(Export.write(small, small.examples()));
  }

  private static Result judged(Result old, Verdict verdict) {
    return new Result(old.id(), old.fingerprint(), old.invalid(), old.level(), "", 1, verdict, 0);
  }

  @Test
  void comparison() {
    List<Result> old = report.results();
    List<Result> later =
        List.of(
            judged(old.get(0), old.get(1).verdict()),
            judged(old.get(1), new Verdict.Passed()).named("c.md#moved"),
            judged(old.get(2), old.get(4).verdict()),
            old.get(3),
            judged(old.get(4), new Verdict.Passed()).named("new.md#top"));
    verify(Comparison.of(List.of(report, report.with(Shard.WHOLE, true, later))));
  }

  @Test
  void shardsMergeIntoBookOrder() {
    assertEquals(List.of(report), Report.read(List.of(shard(2, 1, 3), shard(1, 0, 2, 4))));
  }

  @Test
  void aCutOffReportIsRefused() {
    String whole = JsonReport.write(report);
    for (int length = 0; length < whole.length() - 1; length += 97) {
      assertRefused("cut off", saved("cut.json", whole.substring(0, length)));
    }
    assertRefused(
        "did not finish",
        saved("r.json", JsonReport.write(report.with(Shard.WHOLE, false, List.of()))));
    assertRefused(
        "counts differ", saved("r.json", whole.replace("\"passed\": 1", "\"passed\": 2")));
    assertRefused("shard 2/2 is missing", shard(1, 0, 2, 4));
    assertRefused("twice", shard(1, 0), shard(2, 0));
    assertRefused(
        "later version", saved("r.json", whole.replace("\"version\": 2", "\"version\": 3")));
    assertRefused("no report", saved("r.json", "[]"));
  }
}
