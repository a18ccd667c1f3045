package dev.hqlbook.value.text;

/** Orders text by Unicode code point. See {@code book/language/ordering.md}. */
public final class CodePoints {
  private CodePoints() {}

  /** Compares by code point. Java's own order differs where a surrogate meets U+E000 and above. */
  public static int compare(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
