package dev.hqlbook.regex;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class PatternParserTest {
  @Test
  void refusesWhatOtherDialectsReadDifferently() {
    String refused =
        """
        \\012 [a[b]] [[:foo:]] [a-z&&b] [a--b] [a~~b] [z-a] [\\w-.] [\\b] \\<a a\\> \\b{end} \\Qa\\E
        \\u00e9 \\x{D800} \\x{110000} \\x{} \\xZZ a\\ \\p{Letter} \\p{L \\p{} (?x)a (?u)a (?R)a (?)
        (?ii) (?i-) (?<1>a) (?<>a) (?<n (?<n>a)(?<n>b) (?P=n) (?<=a) *a (?i)* a** a*+ a{2}{3} a{ a{x}
        a{,3} {2} a{3,2} a{1001} (a{1000}){101} ((abcdefghijk){1000}){100} [] [^]
        """;
    for (String pattern : refused.split("\\s+", 0)) {
      assertThrows(BadPattern.class, () -> new Regex(pattern), pattern);
    }
  }

  @Test
  void takesPunctuationLiterallyWhereItMeansNothingElse() {
    for (String pattern : List.of("[]-]+", "[-\\]]+", "[^^]+", "]-}?", "\\]\\-", "[]&~-]{2}")) {
      assertTrue(new Regex("^" + pattern + "$").in("]-", 0).next(), pattern);
    }
  }

  @Test
  void bothMatchersTakeTheLargestCounts() {
    Regex regex = new Regex("^(?:a{1000}){100}$");
    assertTrue(regex.in("a".repeat(100_000), 0).next());
    assertTrue(new MatchIterator(regex, null, "a".repeat(100_000), 0).next());
    assertFalse(regex.in("a".repeat(99_999), 0).next());
  }

  @Test
  void manyUnicodeClassesReachTheAutomatonOrAreRefused() {
    assertTrue(new Regex("\\w".repeat(500) + "(a*)*").in("é".repeat(500), 0).next());
    assertThrows(BadPattern.class, () -> new Regex("\\w".repeat(5001)));
  }

  @Test
  void ignoresCaseByUnicodesSimpleFolding() {
    assertTrue(new Regex("(?i)^σσkß$").in("Σς\u212Aẞ", 0).next());
    assertFalse(new Regex("(?i)i").in("İı", 0).next());
  }
}
