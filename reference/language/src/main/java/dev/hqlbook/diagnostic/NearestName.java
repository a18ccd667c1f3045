package dev.hqlbook.diagnostic;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the known word nearest to a mistyped one, by edit distance. */
public final class NearestName {
  private static final int MOST_EDITS = 2;

  private NearestName() {}

  /** The nearest word within two edits, and of equally near ones the first in the alphabet. */
  public static @Nullable String nearest(String word, Iterable<String> known) {
    String best = null;
    int least = MOST_EDITS + 1;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - word.length()) <= MOST_EDITS) {
        int edits = isSwap(word, candidate) ? 1 : distance(word, candidate);
        if (edits < least || (edits == least && best != null && candidate.compareTo(best) < 0)) {
          best = candidate;
          least = edits;
        }
      }
    }
    return best;
  }

  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }

  /**
   * Whether one of two different names may be a slip for the other: they differ only in letter case
   * and separators, or by two letters swapped, or by one edit, or if long by two.
   */
  public static boolean isSlip(String word, String other) {
    String a = letters(word);
    String b = letters(other);
    int shorter = Math.min(a.length(), b.length());
    if (word.equals(other) || Math.abs(a.length() - b.length()) > MOST_EDITS) {
      return false;
    }
    int allowed = shorter < 3 ? 0 : shorter < 6 ? 1 : MOST_EDITS;
    return distance(a, b) <= allowed || isSwap(a, b);
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "").replace("-", "");
  }

  private static boolean isSwap(String a, String b) {
    int at = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    return at >= 0
        && at + 1 < a.length()
        && b.equals(a.substring(0, at) + a.charAt(at + 1) + a.charAt(at) + a.substring(at + 2));
  }
}
