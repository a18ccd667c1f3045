package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.report.Cause;
import dev.hqlbook.conformance.run.Levels;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.tools.site.EngineResults.Engine;
import dev.hqlbook.tools.site.Place.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The page of engines against chapters, and a badge for each engine. */
record ConformancePage(Book book, Contents contents, EngineResults standings) {
  private static final double BADGE_LETTER_WIDTH = 6.65;

  String content() {
    List<Example> all = book.examples();
    List<Map<String, Object>> engines = new ArrayList<>();
    for (Engine engine : standings.engines()) {
      engines.add(
          Map.of(
              "name",
              engine.name(),
              "badge",
              RelativeUrls.encode(engine.badge()),
              "apart",
              apart(engine, all),
              "notes",
              engine.notes(),
              "levels",
              levels(engine),
              "causes",
              causes(engine),
              "failures",
              failures(engine),
              "total",
              score(engine, all)));
    }
    return Theme.template("conformance")
        .execute(Map.of("examples", all.size(), "engines", engines, "rows", rows()));
  }

  /** An engine's score on each level of the book, which counts the levels below it too. */
  private List<Map<String, Object>> levels(Engine engine) {
    Map<String, List<Example>> own =
        book.examples().stream()
            .collect(Collectors.groupingBy(example -> Levels.of(book, example)));
    List<Map<String, Object>> levels = new ArrayList<>();
    List<Example> within = new ArrayList<>();
    for (String name : Levels.names(book)) {
      within.addAll(own.getOrDefault(name, List.of()));
      if (!within.isEmpty()) {
        levels.add(Map.of("level", name, "score", score(engine, within)));
      }
    }
    return levels;
  }

  /** The largest causes of an engine's failures, each with a link to its first diff. */
  private static List<Map<String, Object>> causes(Engine engine) {
    Map<Result, Example> failed = new LinkedHashMap<>();
    engine
        .failures()
        .examples()
        .forEach(e -> failed.put(Objects.requireNonNull(engine.results().get(e.id())), e));
    return Cause.of(failed.keySet()).stream()
        .limit(Cause.SHOWN)
        .map(
            cause ->
                Map.<String, Object>of(
                    "size", cause.failures().size(),
                    "text", Escapes.printable(cause.text()),
                    "names", Escapes.printable(cause.commonNames()),
                    "href",
                        href(
                            engine.failures(),
                            Objects.requireNonNull(failed.get(cause.failures().get(0))))))
        .toList();
  }

  /** The list of an engine's failures, or false if it has none. */
  private static Object failures(Engine engine) {
    Failures failures = engine.failures();
    List<Map<String, String>> links =
        failures.examples().stream()
            .map(example -> Map.of("id", example.id(), "href", href(failures, example)))
            .toList();
    return links.isEmpty()
        ? false
        : Map.of("anchor", failures.listAnchor(), "count", links.size(), "links", links);
  }

  private static String href(Failures failures, Example failed) {
    Target diff = failures.diffOf(failed);
    return RelativeUrls.of(diff.file(), diff.anchor());
  }

  /** The table's rows: one per chapter, with each part's title above its first. */
  private List<Map<String, Object>> rows() {
    List<Map<String, Object>> rows = new ArrayList<>();
    String above = "";
    for (Chapter chapter : book.chapters()) {
      if (!chapter.examples().isEmpty()) {
        Contents.Row listed = contents.find(RelativeUrls.pageOf(chapter.path()), 0);
        String part = listed == null ? "" : listed.part();
        rows.add(row(chapter, part.equals(above) ? "" : part));
        above = part;
      }
    }
    return rows;
  }

  String badge(Engine engine) {
    List<Example> all = book.examples();
    Tally tally = tally(engine, all);
    List<String> parts = new ArrayList<>();
    if (engine.report().hasFingerprints()) {
      parts.add(tally.passed() + "/" + all.size() + " passed (" + apart(engine, all) + ")");
    } else {
      parts.add("not run on this book");
    }
    parts.addAll(engine.report().allowances().labels());
    String score = String.join(", ", parts);
    String colour =
        tally.passed() == all.size() ? "#1f8a4c" : tally.failed() == 0 ? "#9a6700" : "#c23a42";
    int left = width(engine.name());
    int right = width(score);
    return Theme.template("badge")
        .execute(
            Map.of(
                "engine",
                engine.name(),
                "score",
                score,
                "colour",
                colour,
                "left",
                left,
                "right",
                right,
                "width",
                left + right));
  }

  /** The passes among valid and among invalid programs, counted separately. */
  private static String apart(Engine engine, List<Example> examples) {
    List<Example> valid = examples.stream().filter(example -> !example.isInvalid()).toList();
    List<Example> invalid = examples.stream().filter(Example::isInvalid).toList();
    return tally(engine, valid).passed()
        + "/"
        + valid.size()
        + " valid, "
        + tally(engine, invalid).passed()
        + "/"
        + invalid.size()
        + " invalid";
  }

  /** The width of text in columns. Characters from Hangul upwards count as two. */
  private static int width(String text) {
    return 14 + (int) (BADGE_LETTER_WIDTH * text.codePoints().map(c -> c < 0x1100 ? 1 : 2).sum());
  }

  private Map<String, Object> row(Chapter chapter, String newPart) {
    String page = RelativeUrls.pageOf(chapter.path());
    List<Map<String, Object>> cells = new ArrayList<>();
    for (Engine engine : standings.engines()) {
      String firstFailure =
          chapter.examples().stream()
              .filter(example -> engine.failures().indexOf(example) >= 0)
              .findFirst()
              .map(example -> href(engine.failures(), example))
              .orElse(RelativeUrls.encode(page));
      cells.add(Map.of("href", firstFailure, "score", score(engine, chapter.examples())));
    }
    return Map.of(
        "part",
        newPart.isEmpty() ? false : newPart,
        "href",
        RelativeUrls.encode(page),
        "title",
        chapter.title(),
        "cells",
        cells);
  }

  private static Map<String, Object> score(Engine engine, List<Example> examples) {
    Tally tally = tally(engine, examples);
    int absent = examples.size() - tally.total();
    return Map.of(
        "passed",
        tally.passed(),
        "failed",
        tally.failed(),
        "others",
        tally.skipped() + absent,
        "all",
        examples.size(),
        // Rounded down, so that only an engine that passes all gets 100.
        "percent",
        100L * tally.passed() / examples.size(),
        "summary",
        tally.summary() + (absent == 0 ? "" : ", " + absent + " not run"));
  }

  private static Tally tally(Engine engine, List<Example> examples) {
    List<Result> results =
        examples.stream().map(e -> engine.results().get(e.id())).filter(Objects::nonNull).toList();
    return Tally.of(results);
  }
}
