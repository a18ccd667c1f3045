package dev.hqlbook.library.text;

/** Searches for a substring in linear time. Offsets are UTF-16 indexes, not code points. */
final class SubstringSearch {
  /** The longest part to leave to Java's search, which is quicker on short parts but quadratic. */
  private static final int SHORT = 32;

  private final String part;

  /** Knuth-Morris-Pratt: for each prefix, the longest shorter one that it ends with. */
  private final int[] borders;

  SubstringSearch(String part) {
    this.part = part;
    this.borders = new int[part.length() > SHORT ? part.length() : 0];
    for (int i = 1; i < borders.length; i++) {
      borders[i] = extend(borders[i - 1], part.charAt(i));
    }
  }

  /** The first offset at or after {@code from}, or -1. */
  int first(String text, int from) {
    return borders.length == 0 ? text.indexOf(part, from) : scan(text, from, true);
  }

  /** The last offset, or -1. */
  int last(String text) {
    return borders.length == 0 ? text.lastIndexOf(part) : scan(text, 0, false);
  }

  private int scan(String text, int from, boolean stopsAtFirst) {
    int found = -1;
    int matched = 0;
    for (int i = from; i < text.length() && (found < 0 || !stopsAtFirst); i++) {
      matched = extend(matched, text.charAt(i));
      if (matched == part.length()) {
        found = i + 1 - matched;
        matched = borders[matched - 1];
      }
    }
    return found;
  }

  private int extend(int matched, char next) {
    int length = matched;
    while (length > 0 && part.charAt(length) != next) {
      length = borders[length - 1];
    }
    return part.charAt(length) == next ? length + 1 : 0;
  }
}
