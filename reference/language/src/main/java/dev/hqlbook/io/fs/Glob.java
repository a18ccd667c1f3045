package dev.hqlbook.io.fs;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pattern over paths. Java's own differs by file system, and its {@code **} cannot stand for no
 * segment at all. See {@code book/io/paths.md}.
 */
public final class Glob implements Opaque {
  /** Matches one item, or if it has no test any number of them. */
  private record Part<T>(@Nullable Predicate<T> test) {}

  private final String pattern;
  private final List<Part<String>> parts = new ArrayList<>();

  /** Fails if a bracket is not closed, or {@code **} shares its segment. */
  public Glob(String pattern) {
    this.pattern = pattern;
    for (String segment : PathValue.segments(pattern)) {
      List<Part<Integer>> letters = letters(segment);
      parts.add(
          new Part<>(
              segment.equals("**")
                  ? null
                  : name -> matches(letters, name.codePoints().boxed().toList())));
    }
  }

  /** Whether a text means more as a pattern than as a name. */
  public static boolean hasWildcard(String text) {
    return text.contains("*") || text.contains("?") || text.contains("[");
  }

  public boolean matches(PathValue path) {
    return matches(parts, PathValue.segments(path.text()));
  }

  private static <T> boolean matches(List<Part<T>> parts, List<T> items) {
    return Wildcards.matches(
        parts.size(),
        items.size(),
        part -> parts.get(part).test == null,
        (part, item) -> Objects.requireNonNull(parts.get(part).test).test(items.get(item)));
  }

  /** How many segments a matching path may have. */
  public int depth() {
    return parts.stream().anyMatch(part -> part.test == null) ? Integer.MAX_VALUE : parts.size();
  }

  @Override
  public String show() {
    return "Glob(" + Printer.quoted(pattern) + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Glob that && pattern.equals(that.pattern);
  }

  @Override
  public int hashCode() {
    return pattern.hashCode();
  }

  private List<Part<Integer>> letters(String segment) {
    List<Part<Integer>> letters = new ArrayList<>();
    int at = 0;
    while (at < segment.length()) {
      int letter = segment.codePointAt(at);
      at += Character.charCount(letter);
      if (letter == '[') {
        int close = segment.indexOf(']', at + 1);
        if (close < 0) {
          throw new Failure(Kind.INVALID_ARGUMENT, "a `[` in " + show() + " is not closed");
        }
        letters.add(new Part<>(oneOf(segment.substring(at, close))::test));
        at = close + 1;
      } else if (letter == '*' && segment.startsWith("*", at) && !segment.equals("**")) {
        throw new Failure(
            Kind.INVALID_ARGUMENT,
            Printer.quoted(pattern)
                + " is not a glob: `**` stands for whole segments, alone between `/`");
      } else {
        letters.add(new Part<>(letter == '*' ? null : c -> letter == '?' || c == letter));
      }
    }
    return letters;
  }

  private static IntPredicate oneOf(String members) {
    if (members.length() > 1 && members.startsWith("!")) {
      return oneOf(members.substring(1)).negate();
    }
    int[] listed = members.codePoints().toArray();
    List<IntPredicate> ranges = new ArrayList<>();
    int at = 0;
    while (at < listed.length) {
      boolean range = at + 2 < listed.length && listed[at + 1] == '-';
      int first = listed[at];
      int last = listed[range ? at + 2 : at];
      ranges.add(c -> first <= c && c <= last);
      at += range ? 3 : 1;
    }
    return c -> ranges.stream().anyMatch(range -> range.test(c));
  }
}
