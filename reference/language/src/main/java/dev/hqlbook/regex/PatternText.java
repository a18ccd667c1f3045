package dev.hqlbook.regex;

import org.jspecify.annotations.Nullable;

/** The text of a pattern, and how far it has been read. */
final class PatternText {
  private final String text;
  private int at;

  PatternText(String text) {
    this.text = text;
  }

  boolean atEnd() {
    return at == text.length();
  }

  boolean sees(String expected) {
    return text.startsWith(expected, at);
  }

  boolean seesOneOf(String characters) {
    return !atEnd() && characters.indexOf(text.charAt(at)) >= 0;
  }

  /** Reads {@code expected} if it comes next. */
  boolean skip(String expected) {
    boolean seen = sees(expected);
    at += seen ? expected.length() : 0;
    return seen;
  }

  /** Reads a code point, or fails with {@code ifEnded}. */
  int next(String ifEnded) {
    if (atEnd()) {
      throw new BadPattern(ifEnded);
    }
    int codePoint = text.codePointAt(at);
    at += Character.charCount(codePoint);
    return codePoint;
  }

  /** Reads through {@code closer} and gives what is before it, or null if it never comes. */
  @Nullable String through(String closer) {
    int end = text.indexOf(closer, at);
    if (end < 0) {
      return null;
    }
    String content = text.substring(at, end);
    at = end + closer.length();
    return content;
  }
}
