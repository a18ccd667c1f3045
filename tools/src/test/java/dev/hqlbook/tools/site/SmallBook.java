package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Levels;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A book with one of everything, and made-up reports on it. */
final class SmallBook {
  static final Path FOLDER = Path.of("src/test/resources/small-book");
  static final String RIVAL = "<i>rival</i> & \"co\"";

  private SmallBook() {}

  static Book read() {
    return Book.read(FOLDER);
  }

  static Report rival() {
    String diff = "- 5\n+ <script>6</script>\n";
    Mismatch mismatch = new Mismatch(Mismatch.Part.OUTPUT, 12, "the output differs", diff);
    return report(
        RIVAL,
        new Verdict.Differed(List.of(mismatch)),
        new Verdict.Skipped("needs live"),
        new Verdict.Passed());
  }

  /** A report with these verdicts on the book's first examples. */
  static Report report(String engine, Verdict... verdicts) {
    Book book = read();
    List<Example> examples = book.examples();
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < verdicts.length; i++) {
      Example example = examples.get(i);
      results.add(
          new Result(
              example.id(),
              book.fingerprint(example),
              example.isInvalid(),
              Levels.of(book, example),
              example.chapter(),
              example.line(),
              verdicts[i],
              0));
    }
    EngineInfo info = new EngineInfo(engine, "1.0", Set.of());
    return new Report(
        "Tides", info, Allowances.NONE, Levels.names(book), Shard.WHOLE, true, results);
  }
}
