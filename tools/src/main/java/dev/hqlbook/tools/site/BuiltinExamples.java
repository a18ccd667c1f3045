package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.tools.site.Place.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The examples to which each entry of the index of built-ins leads. */
final class BuiltinExamples {
  private static final int MOST_LINKS = 3;

  /**
   * As in {@code file("log").end}. The lexer cannot tell it from a field, so it is a last resort.
   */
  private static final Pattern AFTER_CALL = Pattern.compile("\\)\\.(\\w++)");

  /**
   * A valid program is best, then one under a heading that names the built-in, then a short one.
   */
  private static final Comparator<Use> BEST_FIRST =
      Comparator.comparing(Use::mayBeField)
          .thenComparing(use -> use.example().isInvalid() || use.example().skip() != null)
          .thenComparing(use -> !use.isNamedInHeading())
          .thenComparingInt(Use::length);

  private record Use(
      Target entry, Document document, Example example, int length, boolean mayBeField) {
    boolean isNamedInHeading() {
      String slug = example.id().substring(example.chapter().length() + 1).replace('/', '-');
      return ("-" + slug + "-").contains("-" + entry.anchor() + "-");
    }

    Target target() {
      return new Target(document.page(), ExampleCards.anchorOf(example), true);
    }
  }

  private final Map<Target, List<Use>> best = new HashMap<>();

  BuiltinExamples(List<Document> documents, Highlighter highlighter) {
    if (!highlighter.hasIndex()) {
      return;
    }
    for (Use use :
        documents.parallelStream().flatMap(d -> bestIn(d, highlighter).stream()).toList()) {
      best.computeIfAbsent(use.entry(), entry -> new ArrayList<>()).add(use);
    }
    best.replaceAll((entry, uses) -> chosen(uses));
  }

  private static List<Use> chosen(List<Use> uses) {
    List<Use> called = uses.stream().filter(use -> !use.mayBeField()).toList();
    return (called.isEmpty() ? uses : called)
        .stream().sorted(BEST_FIRST).limit(MOST_LINKS).toList();
  }

  /** The best example for a heading, or null if it is no entry or nothing uses its built-in. */
  @Nullable Target first(Target heading) {
    List<Use> uses = best.get(heading);
    return uses == null ? null : uses.get(0).target();
  }

  /** The line of links that goes under a heading; empty where {@link #first} is null. */
  String links(Target heading, Place place) {
    List<Use> uses = best.get(heading);
    if (uses == null) {
      return "";
    }
    Html html = new Html().markup("<p class=\"uses\">");
    String before = uses.size() == 1 ? "Example: " : "Examples: ";
    for (Use use : uses) {
      html.text(before)
          .element("a", use.document().chapter().title(), "href", place.href(use.target()));
      before = " · ";
    }
    return html.markup("</p>\n").toString();
  }

  /** A chapter's best use of each built-in. */
  private static List<Use> bestIn(Document document, Highlighter highlighter) {
    Map<Target, Use> uses = new HashMap<>();
    for (Example example : document.chapter().examples()) {
      for (String program : programsOf(example, highlighter)) {
        List<Target> called = highlighter.entriesUsedBy(program);
        Stream<Target> dotted =
            AFTER_CALL.matcher(program).results().map(name -> highlighter.entry(name.group(1)));
        for (Target entry :
            Stream.concat(called.stream(), dotted.filter(Objects::nonNull)).toList()) {
          uses.merge(
              entry,
              new Use(entry, document, example, program.length(), !called.contains(entry)),
              BinaryOperator.minBy(BEST_FIRST));
        }
      }
    }
    return List.copyOf(uses.values());
  }

  private static List<String> programsOf(Example example, Highlighter highlighter) {
    List<String> programs = new ArrayList<>();
    if (example.program() != null) {
      programs.add(Panes.withoutLastLineFeed(example.program().content()));
    }
    for (Step step : example.steps()) {
      if (step.command() != null) {
        programs.addAll(highlighter.programsIn(step.command()));
      }
    }
    return programs;
  }
}
