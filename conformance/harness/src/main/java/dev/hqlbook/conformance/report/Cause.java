package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.engine.command.OutputTail;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Mismatch.Part;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Failures that an engine gave one reason for ({@code book/harness/levels.md}). Causes are read
 * from the diffs, so a stored report has them too.
 *
 * @param text the engine's first error line, with {@code …} for names and {@code N} for numbers
 * @param names the name that was blanked first in each line, with how often; the commonest first
 * @param failures in book order
 */
public record Cause(String text, Map<String, Long> names, List<Result> failures) {
  /** How many causes a summary for people shows. */
  public static final int SHOWN = 10;

  private static final String BLANK = "…";
  private static final int LONGEST = 160;
  private static final int NAMES_SHOWN = 5;

  /** So many lines that differ in one word alone show that word to be a name. */
  private static final int VARIANTS = 3;

  private static final Pattern QUOTED =
      Pattern.compile("`[^`]*+`|\"[^\"]*+\"|(?<!\\w)'[^']*+'|‘[^’]*+’|“[^”]*+”");
  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\p{L}\\d_])(?:0x\\p{XDigit}++|\\d++(?:\\.\\d++)?)");

  /**
   * A failure and its line.
   *
   * @param named the line with its names, and without its numbers
   * @param name what was blanked first, if anything
   */
  private record Line(Result failure, String named, String text, String name) {}

  /** The causes of the failures among these results, the largest first. */
  public static List<Cause> of(Collection<Result> results) {
    List<Line> lines =
        results.stream().filter(r -> r.verdict().kind().failed()).map(Cause::lineOf).toList();
    Map<String, Integer> variants = new HashMap<>();
    lines.stream()
        .map(Line::text)
        .distinct()
        .forEach(
            text -> blankings(text).forEach(blanked -> variants.merge(blanked, 1, Integer::sum)));
    Map<String, List<Line>> groups = new LinkedHashMap<>();
    for (Line line : lines) {
      Line blanked = withoutBareName(line, variants);
      groups.computeIfAbsent(blanked.text(), text -> new ArrayList<>()).add(blanked);
    }
    return groups.values().stream()
        .sorted(Comparator.comparingInt(group -> -group.size()))
        .map(Cause::ofGroup)
        .toList();
  }

  /** Names that are the same in every line of a group stay in its text. */
  private static Cause ofGroup(List<Line> group) {
    Line first = group.get(0);
    List<Result> failures = group.stream().map(Line::failure).toList();
    return group.stream().allMatch(line -> line.named().equals(first.named()))
        ? new Cause(first.named(), Map.of(), failures)
        : new Cause(first.text(), names(group), failures);
  }

  /** The commonest names with their counts, such as {@code sort 12, zip 3}; empty if none. */
  public String commonNames() {
    return names.entrySet().stream()
            .limit(NAMES_SHOWN)
            .map(name -> name.getKey() + " " + name.getValue())
            .collect(Collectors.joining(", "))
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }

  private static Map<String, Long> names(List<Line> group) {
    Map<String, Long> sorted = new LinkedHashMap<>();
    group.stream()
        .filter(line -> !line.name().isBlank())
        .collect(Collectors.groupingBy(Line::name, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(name -> sorted.put(name.getKey(), name.getValue()));
    return sorted;
  }

  private static Line lineOf(Result failure) {
    String said = cut(firstError(failure), 4 * LONGEST);
    String name =
        QUOTED
            .matcher(said)
            .results()
            .findFirst()
            .map(at -> said.substring(at.start() + 1, at.end() - 1))
            .orElse("");
    String text =
        QUOTED
            .matcher(said)
            .replaceAll(at -> said.charAt(at.start()) + BLANK + said.charAt(at.end() - 1));
    return new Line(failure, withoutNumbers(said), withoutNumbers(text), cut(name, 30));
  }

  private static String withoutNumbers(String text) {
    return cut(NUMBER.matcher(text).replaceAll("N"), LONGEST);
  }

  /** The engine's first error line or, if it gave none, what went wrong. */
  public static String firstError(Result failure) {
    if (failure.verdict() instanceof Verdict.Broke broke && broke.kind() == Verdict.Kind.CRASH) {
      return firstOf(OutputTail.errorsIn(broke.reason()))
          .map(line -> "crash: " + line)
          .orElse(VerdictText.headline(failure));
    }
    if (!(failure.verdict() instanceof Verdict.Differed differed)) {
      return VerdictText.headline(failure);
    }
    List<Mismatch> all = differed.mismatches();
    Set<Part> parts = all.stream().map(Mismatch::part).collect(Collectors.toSet());
    // A valid program that ends in another status may have its error in the output, as when merged.
    boolean errorInOutput = parts.contains(Part.STATUS) && !failure.invalid();
    return firstAdded(all, Part.ERROR)
        .or(() -> errorInOutput ? firstAdded(all, Part.OUTPUT) : Optional.empty())
        .orElseGet(
            () ->
                "(" + describe(parts.contains(Part.ERROR) ? Part.ERROR : all.get(0).part()) + ")");
  }

  private static String describe(Part part) {
    return switch (part) {
      case OUTPUT -> "the output differs";
      case ERROR -> "an expected diagnostic is missing";
      case STATUS -> "only the status differs";
      case FILE -> "a written file differs";
      case DIRECTORY -> "a file is changed that the example does not show";
    };
  }

  /** The first line that the engine printed and the book lacks. */
  private static Optional<String> firstAdded(List<Mismatch> mismatches, Part part) {
    return firstOf(
        mismatches.stream()
            .filter(mismatch -> mismatch.part() == part)
            .flatMap(mismatch -> mismatch.diff().lines())
            .filter(line -> line.startsWith("+ "))
            .map(line -> line.substring(2))
            .toList());
  }

  /**
   * The first line that is not blank. One that ends in a colon is a heading, as of a Python
   * traceback or a Rust panic, and takes the next unindented line with it.
   */
  private static Optional<String> firstOf(List<String> lines) {
    List<String> said = lines.stream().filter(line -> !line.isBlank()).toList();
    if (said.isEmpty() || !said.get(0).endsWith(":")) {
      return said.stream().findFirst().map(String::strip);
    }
    String next =
        said.stream().skip(1).filter(line -> !line.startsWith(" ")).findFirst().orElse("");
    return Optional.of((said.get(0) + " " + next).strip());
  }

  /** Blanks the word in which the most other lines differ from this one, if enough do. */
  private static Line withoutBareName(Line line, Map<String, Integer> variants) {
    List<String> blanked = blankings(line.text());
    return IntStream.range(0, blanked.size())
        .boxed()
        .filter(i -> variants.getOrDefault(blanked.get(i), 0) >= VARIANTS)
        .max(Comparator.comparingInt(i -> variants.getOrDefault(blanked.get(i), 0)))
        .map(
            i ->
                new Line(
                    line.failure(),
                    line.named(),
                    blanked.get(i),
                    cut(line.text().split(" ", -1)[i], 30)))
        .orElse(line);
  }

  /** The text with each of its words blanked in turn. */
  private static List<String> blankings(String text) {
    List<String> words = List.of(text.split(" ", -1));
    List<String> all = new ArrayList<>();
    for (int i = 0; i < words.size() && words.size() > 1; i++) {
      List<String> blanked = new ArrayList<>(words);
      blanked.set(i, BLANK);
      all.add(String.join(" ", blanked));
    }
    return all;
  }

  private static String cut(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + BLANK;
  }
}
