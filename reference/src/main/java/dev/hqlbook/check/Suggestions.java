package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.library.Builtin;
import dev.hqlbook.library.Catalog;
import java.util.Arrays;

/** Refusals of an unknown name, with the built-in that it may be a slip for. */
final class Suggestions {
  private static final int MOST_EDITS = 2;

  private Suggestions() {}

  static Failure unbound(String name, Span span) {
    return suggesting(name, new Failure(Kind.UNKNOWN_NAME, "`" + name + "` is not bound", span));
  }

  static Failure unknownStep(String name, Span span) {
    return suggesting(
        name, new Failure(Kind.UNKNOWN_STEP, "`" + name + "` is not a pipeline step", span));
  }

  /** Adds the nearest built-in, and of equally near ones the first in the alphabet. */
  static Failure suggesting(String name, Failure failure) {
    String best = "";
    int least = MOST_EDITS + 1;
    for (Builtin builtin : Catalog.STANDARD.all()) {
      String candidate = builtin.name();
      if (Math.abs(candidate.length() - name.length()) <= MOST_EDITS) {
        int edits = distance(name, candidate);
        if (edits < least || (edits == least && candidate.compareTo(best) < 0)) {
          best = candidate;
          least = edits;
        }
      }
    }
    return best.isEmpty() || least == 0
        ? failure
        : failure.with(Note.HELP, "did you mean `" + best + "`?");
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
