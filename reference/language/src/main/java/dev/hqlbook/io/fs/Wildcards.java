package dev.hqlbook.io.fs;

import java.util.function.IntPredicate;

/** Matches a sequence against a pattern with wildcards, for globs and for SQL's {@code LIKE}. */
public final class Wildcards {
  /** Compares one part of a pattern with one item of a sequence, both given by index. */
  public interface PartTest {
    boolean accepts(int part, int item);
  }

  private Wildcards() {}

  /**
   * Whether the pattern matches the whole sequence. The search backtracks only to the latest
   * wildcard, which is enough and keeps the time quadratic.
   *
   * @param isWildcard whether a part matches any number of items
   * @param test whether any other part matches one item
   */
  public static boolean matches(int parts, int items, IntPredicate isWildcard, PartTest test) {
    int part = 0;
    int item = 0;
    int wildcard = -1;
    int resumed = 0;
    while (item < items || part < parts) {
      if (part < parts && isWildcard.test(part)) {
        wildcard = part++;
        resumed = item;
      } else if (part < parts && item < items && test.accepts(part, item)) {
        part++;
        item++;
      } else if (wildcard >= 0 && resumed < items) {
        part = wildcard + 1;
        item = ++resumed;
      } else {
        return false;
      }
    }
    return true;
  }
}
