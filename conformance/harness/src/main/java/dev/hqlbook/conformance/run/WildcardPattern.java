package dev.hqlbook.conformance.run;

/**
 * Wildcards for ids and paths: {@code *} is any text, {@code /} included, and {@code ?} any
 * character.
 */
final class WildcardPattern {
  private WildcardPattern() {}

  /**
   * Whether the glob matches the whole text. It backtracks only to the latest star, so the time is
   * at most quadratic.
   */
  static boolean matches(String glob, String text) {
    int g = 0;
    int star = -1;
    int resume = 0;
    int i = 0;
    while (i < text.length()) {
      if (g < glob.length() && glob.charAt(g) == '*') {
        star = g++;
        resume = i;
      } else if (g < glob.length() && (glob.charAt(g) == '?' || glob.charAt(g) == text.charAt(i))) {
        g++;
        i++;
      } else if (star >= 0) {
        g = star + 1;
        i = ++resume;
      } else {
        return false;
      }
    }
    return glob.substring(g).chars().allMatch(c -> c == '*');
  }
}
