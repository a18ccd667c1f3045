package dev.hqlbook.library.text;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.text.CellText;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Classifies whitespace and maps letter case, by code point. */
final class Unicode {
  /**
   * The length of the chunks to map. Java's case mapping regrows its buffer at each letter that
   * expands.
   */
  private static final int PIECE = 256;

  private Unicode() {}

  static String trim(String text) {
    return trimEnd(trimStart(text));
  }

  static String trimStart(String text) {
    int start = 0;
    while (start < text.length() && CellText.isSpace(text.charAt(start))) {
      start++;
    }
    return text.substring(start);
  }

  static String trimEnd(String text) {
    int end = text.length();
    while (end > 0 && CellText.isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }

  static String upper(String text) {
    return inPieces(text, piece -> piece.toUpperCase(Locale.ROOT));
  }

  static String lower(String text) {
    // Only a capital sigma depends on its neighbours, so those are settled before cutting.
    StringBuilder settled = new StringBuilder(text);
    for (int i = text.indexOf('Σ'); i >= 0; i = text.indexOf('Σ', i + 1)) {
      boolean endsWord = touchesLetter(text, i, -1) && !touchesLetter(text, i, 1);
      settled.setCharAt(i, endsWord ? 'ς' : 'σ');
    }
    return inPieces(settled.toString(), piece -> piece.toLowerCase(Locale.ROOT));
  }

  /** Whether the nearest character on one side, accents and apostrophes apart, has a case. */
  private static boolean touchesLetter(String text, int from, int direction) {
    for (int i = from + direction; i >= 0 && i < text.length(); i += direction) {
      char c = text.charAt(i);
      if (Character.getType(c) != Character.NON_SPACING_MARK && c != '\'' && c != '’') {
        return Character.isLowerCase(c) || Character.isUpperCase(c);
      }
    }
    return false;
  }

  private static String inPieces(String text, UnaryOperator<String> mapping) {
    StringBuilder mapped = new StringBuilder(text.length());
    int start = 0;
    while (start < text.length()) {
      int end = Math.min(start + PIECE, text.length());
      end += end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
      mapped.append(mapping.apply(text.substring(start, end)));
      Guard.requireCharacters(mapped.length());
      start = end;
    }
    return mapped.toString();
  }
}
