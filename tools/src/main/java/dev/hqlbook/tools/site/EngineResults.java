package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Slugs;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engines whose verdicts the site shows. */
record EngineResults(List<Engine> engines) {
  /**
   * One run of the book.
   *
   * @param name unique in the site
   * @param badge the path of its badge
   * @param notes its version, and how the comparison was less than verbatim
   * @param report as it was read
   * @param results the verdicts on what the examples hold now, by their present ids
   */
  record Engine(
      String name,
      String badge,
      List<String> notes,
      Report report,
      Map<String, Result> results,
      Failures failures) {}

  static EngineResults of(Book book, List<Report> reports) {
    List<Engine> engines = new ArrayList<>();
    Map<String, Integer> uses = new HashMap<>();
    Slugs files = new Slugs();
    List<ExampleIdentity> examples = ExampleIdentity.all(book, "");
    for (Report report : reports) {
      String name = Escapes.printable(report.engine().name());
      int use = uses.merge(name, 1, Integer::sum);
      name += use == 1 ? "" : " (" + use + ")";
      Map<String, Result> results = new HashMap<>();
      // An id alone may have named another example, so a verdict without a fingerprint is on none.
      List<Result> known = report.hasFingerprints() ? report.results() : List.of();
      Map<ExampleIdentity, ExampleIdentity> followed =
          ExampleIdentity.follow(known.stream().map(Result::identity).toList(), examples);
      for (Result result : known) {
        ExampleIdentity now = followed.get(result.identity());
        if (now != null) {
          results.put(now.id(), result);
        }
      }
      if (book.chapters().stream().map(Chapter::path).noneMatch(report.byChapter()::containsKey)) {
        throw new BookException("the report of " + name + " has no example of " + book.path());
      }
      List<String> notes =
          new ArrayList<>(
              report.hasFingerprints() ? report.allowances().sentences() : report.notes());
      if (!report.hasFingerprints()) {
        notes.add(
            "On the book of its day it had "
                + report.tally().summary()
                + ". Run the engine again for verdicts on this one.");
      }
      if (!report.engine().version().isEmpty()) {
        notes.add(0, "Version " + Escapes.printable(report.engine().version()));
      }
      engines.add(
          new Engine(
              name,
              "badges/" + files.next(stem(name)) + ".svg",
              notes,
              report,
              results,
              new Failures(engines.size() + 1, book, results)));
    }
    return new EngineResults(engines);
  }

  /** The last words of a name, which may be a whole command line, too long for a file. */
  private static String stem(String name) {
    return name.substring(Math.max(0, name.length() - 60)).replaceAll("[^\\p{L}\\p{N}_]+", " ");
  }
}
