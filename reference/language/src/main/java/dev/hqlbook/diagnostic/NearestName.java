package dev.hqlbook.diagnostic;

import java.util.Arrays;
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
        int edits = distance(word, candidate);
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
}
