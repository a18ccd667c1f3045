package dev.hqlbook.conformance.book;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Suggests the known word that is nearest to a mistyped one. */
public final class NearestWord {
  private NearestWord() {}

  /** The nearest known word, if it is one slip away, or two for a word of six letters or more. */
  public static Optional<String> closest(String typed, Collection<String> known) {
    String word = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .filter(other -> Math.abs(other.length() - word.length()) <= 2)
        .filter(other -> distance(word, other) <= (other.length() < 6 ? 1 : 2))
        .min(Comparator.comparingInt(other -> distance(word, other)));
  }

  /** The end of a message about an unknown word: the nearest known one, or else all of them. */
  public static String hint(String typed, Collection<String> known) {
    return closest(typed, known)
        .map(word -> "; did you mean `" + word + "`?")
        .orElse(known.isEmpty() ? "" : "; there are: " + String.join(", ", known));
  }

  /** The edit distance, counting insertions, deletions, replacements and adjacent swaps. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
