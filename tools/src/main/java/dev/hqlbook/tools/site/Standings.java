package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Slugs;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.run.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engines whose verdicts the site shows. */
record Standings(List<Engine> engines) {
  /**
   * One run of the book.
   *
   * @param name unique in the site
   * @param badge the path of its badge
   * @param notes its version, and how the comparison was less than verbatim
   */
  record Engine(String name, String badge, List<String> notes, Map<String, Result> results) {}

  static Standings of(Book book, List<Report> reports) {
    List<Engine> engines = new ArrayList<>();
    Map<String, Integer> uses = new HashMap<>();
    Slugs files = new Slugs();
    List<Example> examples = book.examples();
    for (Report report : reports) {
      String name = Escapes.printable(report.engine().name());
      int use = uses.merge(name, 1, Integer::sum);
      name += use == 1 ? "" : " (" + use + ")";
      Map<String, Result> results = new HashMap<>();
      report.results().forEach(result -> results.put(result.id(), result));
      if (examples.stream().noneMatch(example -> results.containsKey(example.id()))) {
        throw new BookException("the report of " + name + " has no example of " + book.path());
      }
      List<String> notes = new ArrayList<>(report.allowances());
      if (!report.engine().version().isEmpty()) {
        notes.add(0, "Version " + Escapes.printable(report.engine().version()));
      }
      engines.add(new Engine(name, "badges/" + files.next(stem(name)) + ".svg", notes, results));
    }
    return new Standings(engines);
  }

  /** The last words of a name, which may be a whole command line, too long for a file. */
  private static String stem(String name) {
    return name.substring(Math.max(0, name.length() - 60)).replaceAll("[^\\p{L}\\p{N}_]+", " ");
  }
}
