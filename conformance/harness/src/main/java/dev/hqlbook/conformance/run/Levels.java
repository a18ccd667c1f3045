package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig.Level;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.NearestWord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Sorts a book's examples into its levels, and scores them. A level includes all below it ({@code
 * book/harness/levels.md}).
 */
public final class Levels {
  private Levels() {}

  /** The names of a book's levels, from the lowest up. */
  public static List<String> names(Book book) {
    return book.config().levels().stream().map(Level::name).toList();
  }

  /** The name of the lowest level that holds an example; empty in a book without levels. */
  public static String of(Book book, Example example) {
    List<Level> levels = book.config().levels();
    return levels.isEmpty() ? "" : levels.get(rank(book, example)).name();
  }

  /** The position of that level, from 0. */
  public static int rank(Book book, Example example) {
    List<Level> levels = book.config().levels();
    boolean reached = false;
    for (int rank = 0; rank < levels.size() - 1; rank++) {
      Level level = levels.get(rank);
      reached |= anyMatches(level.chapters(), example.chapter());
      if (reached && admits(level, example)) {
        return rank;
      }
    }
    return Math.max(0, levels.size() - 1);
  }

  /** The position of the level with this name, or a {@link BookException} that lists the names. */
  static int rank(Book book, String name) {
    List<String> names = names(book);
    if (names.isEmpty()) {
      throw new BookException(book.path() + " has no levels; [[levels]] in book.toml states them");
    }
    if (!names.contains(name)) {
      throw new BookException("no level is named `" + name + "`" + NearestWord.hint(name, names));
    }
    return names.indexOf(name);
  }

  /** The counts of each level, up to the highest from which an example was selected. */
  public static Map<String, Tally> scores(List<String> names, Collection<Result> results) {
    Map<String, Tally> scores = new LinkedHashMap<>();
    int highest = results.stream().mapToInt(r -> names.indexOf(r.level())).max().orElse(-1);
    List<Result> within = new ArrayList<>();
    for (String name : names.subList(0, highest + 1)) {
      results.stream().filter(result -> result.level().equals(name)).forEach(within::add);
      if (!within.isEmpty()) {
        scores.put(name, Tally.of(within));
      }
    }
    return scores;
  }

  private static boolean admits(Level level, Example example) {
    Set<String> features = level.features();
    Pattern without = level.without();
    return (level.diagnostics() || !showsDiagnostic(example))
        && (features == null || features.containsAll(example.needs()))
        && !anyMatches(level.exclude(), example.id())
        && (without == null || !without.matcher(example.commandText()).find());
  }

  private static boolean showsDiagnostic(Example example) {
    return example.isInvalid()
        || example.steps().stream().anyMatch(step -> !step.expected().output().stderr().isEmpty());
  }

  private static boolean anyMatches(List<String> globs, String text) {
    return globs.stream().anyMatch(glob -> WildcardPattern.matches(glob, text));
  }
}
