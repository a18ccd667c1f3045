package dev.hqlbook.time;

/** A position in a text, and the tokens that every way of writing time is made of. */
final class TimeScanner {
  /** What a method gives if the token is not there. No part of a date or a time can be it. */
  static final int NONE = Integer.MIN_VALUE;

  private final String text;
  private int at;

  TimeScanner(String text) {
    this.text = text;
  }

  /** White space, with the no-break spaces that some systems put before AM and PM. */
  static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  boolean atEnd() {
    return at == text.length();
  }

  /** The next character, or NUL at the end. */
  char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  boolean atDigit() {
    char next = peek();
    return next >= '0' && next <= '9';
  }

  boolean take(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  /** Takes an ASCII capital, or its small letter. */
  boolean takeLetter(char capital) {
    return take(capital) || take(Character.toLowerCase(capital));
  }

  /** Takes any amount of white space, and says whether there was some. */
  boolean takeSpace() {
    int start = at;
    while (isSpace(peek())) {
      at++;
    }
    return at > start;
  }

  /** Takes a run of digits of any length, which may be empty. */
  String digits() {
    int start = at;
    while (atDigit()) {
      at++;
    }
    return text.substring(start, at);
  }

  /** Takes a number of {@code least} to {@code most} digits; at most nine. */
  int number(int least, int most) {
    int start = at;
    int number = 0;
    while (at - start < most && atDigit()) {
      number = number * 10 + text.charAt(at++) - '0';
    }
    return at - start < least ? NONE : number;
  }

  /** Takes a separator and the two digits after it. */
  int twoDigitsAfter(char separator) {
    return take(separator) ? number(2, 2) : NONE;
  }

  /** Takes up to {@code most} digits of a fraction of a second, as nanoseconds. */
  int fraction(int most) {
    int start = at;
    int nanos = number(1, most);
    for (int count = at - start; count < 9 && nanos != NONE; count++) {
      nanos *= 10;
    }
    return nanos;
  }

  /** Takes one of the names, in any case, whole or by its first three letters. Gives its index. */
  int name(String[] names) {
    for (int i = 0; i < names.length; i++) {
      int matched = matching(names[i]);
      if (matched == names[i].length() || matched >= 3) {
        at += matched == names[i].length() ? matched : 3;
        return i;
      }
    }
    return NONE;
  }

  /** How many letters of the word come next. Bit 5 is all that tells the cases of ASCII apart. */
  private int matching(String word) {
    int most = Math.min(word.length(), text.length() - at);
    int count = 0;
    while (count < most && (text.charAt(at + count) | 0x20) == (word.charAt(count) | 0x20)) {
      count++;
    }
    return count;
  }

  /** Takes the characters that the name of a zone may have. */
  String zoneName() {
    int start = at;
    while (Character.isLetterOrDigit(peek()) || "/_+-".indexOf(peek()) >= 0) {
      at++;
    }
    return text.substring(start, at);
  }

  /**
   * Takes {@code Z} or {@code ±HH:MM}, as seconds east of UTC.
   *
   * @param compact whether {@code ±HHMM} will do
   * @param hoursAlone whether {@code ±HH} will do
   */
  int offset(boolean compact, boolean hoursAlone) {
    if (takeLetter('Z')) {
      return 0;
    }
    int sign = take('+') ? 1 : take('-') ? -1 : 0;
    int hours = sign == 0 ? NONE : number(2, 2);
    int minutes = take(':') || (compact && atDigit()) ? number(2, 2) : hoursAlone ? 0 : NONE;
    boolean valid = hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60;
    return valid ? sign * (hours * 3600 + minutes * 60) : NONE;
  }
}
