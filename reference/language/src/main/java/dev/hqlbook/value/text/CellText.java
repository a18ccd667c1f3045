package dev.hqlbook.value.text;

import org.jspecify.annotations.Nullable;

/**
 * Trims the text of a cell, and finds the digits of a number in it. See {@code book/io/cells.md}.
 */
public final class CellText {
  private CellText() {}

  /** The number as {@link NumberText} reads it, or null if it is none in this notation. */
  public static @Nullable String standard(String text, Notation notation) {
    String trimmed = trim(text);
    // Typeset text has a minus sign of its own.
    return mayBeNumber(trimmed) ? notation.standard(trimmed.replace('−', '-')) : null;
  }

  /** A fast check that rejects words and dates at their first letter or hyphen. */
  public static boolean mayBeNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean sign = c == '-' || c == '+' || c == '−';
      if (!(c >= '0' && c <= '9') && c != '.' && c != ',' && !(sign && i == 0)) {
        return i > 0 && (c == 'e' || c == 'E');
      }
    }
    return !text.isEmpty();
  }

  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Unicode's White_Space, which unlike Java's includes the no-break spaces. */
  public static boolean isSpace(char c) {
    return (c >= '\t' && c <= '\r') || c == 0x85 || Character.isSpaceChar(c);
  }
}
