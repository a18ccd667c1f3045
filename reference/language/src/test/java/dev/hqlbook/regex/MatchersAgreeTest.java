package dev.hqlbook.regex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the backtracker to RE2/J, on seeded random patterns and texts. */
class MatchersAgreeTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1500);
  private static final List<String> ATOMS =
      List.of(
          "a",
          "a",
          "b",
          "A",
          "k",
          " ",
          "é",
          "🐋",
          ".",
          "[ab]",
          "[aA]",
          "[^a]",
          "[^\\n ]",
          "\\n",
          "^",
          "$",
          "(?:\\b)",
          "\\B",
          "\\A",
          "\\z",
          "[[:upper:]]",
          "()",
          "[[:word:]]",
          "[^é]");
  private static final List<String> REPEATS =
      List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{0}", "{1,3}", "{2,}", "{0,2}?", "{2,}?");
  private static final List<String> OPENERS =
      List.of("(", "(", "(?:", "(?i:", "(?m:", "(?s:", "(?U:");
  private static final List<String> LETTERS =
      List.of("a", "a", "a", "b", "b", "A", "\u212A", " ", "\n", "é", "É", "🐋");

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));

  @Test
  void bothFindTheSameMatchesAndGroups() {
    int matched = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String pattern = pattern(3);
      Regex regex = new Regex(pattern);
      for (int i = 0; i < 6; i++) {
        String text = text();
        List<String> expected = all(new MatchIterator(regex, null, text, regex.groups()), regex);
        assertEquals(expected, all(regex.in(text, regex.groups()), regex), pattern + " in " + text);
        matched += expected.isEmpty() ? 0 : 1;
      }
    }
    assertTrue(matched > ROUNDS, "too few texts match for the comparison to mean much");
  }

  @Test
  void aClassListsTheMembersThatItContains() {
    for (String pattern :
        List.of("\\w", "[^\\W\\d]", "\\S", "(?i)\\P{Lu}", "(?i)[^s-ÿ\\p{Greek}]")) {
      CharSet set = ((Node.OneOf) PatternParser.parse(pattern).root()).set();
      var members = set.members();
      for (int c = 0; c < 0x20000; c++) {
        assertEquals(set.contains(c), members.get(c), pattern);
      }
    }
  }

  @Test
  void theBacktrackerGivesUpWhereItWouldBeWorseThanLinear() {
    String text = "a".repeat(5000);
    for (String pattern : List.of("(a|a)+b", "a*b", "^(a+)+b")) {
      Instructions instructions = Instructions.of(PatternParser.parse(pattern).root());
      assertEquals(
          Backtracker.Outcome.GAVE_UP, new Backtracker(instructions, text, new int[2]).find(0));
      assertFalse(new Regex(pattern).in(text, 0).next());
    }
  }

  @Test
  void aTextTooLongForTheStackStillMatches() {
    MatchIterator matches = new Regex("(a|b)*c").in("ab".repeat(200_000) + "c", 1);
    assertTrue(matches.next());
    assertEquals(List.of(0, "b"), List.of(matches.start(), matches.group(1)));
  }

  @Test
  void anyTextIsAPatternOrIsRefused() {
    String symbols = "\\\\\\[[]](())?*+{}|^$-,:<>=!&~.Ppxb1iaé";
    for (int round = 0; round < ROUNDS; round++) {
      StringBuilder pattern = new StringBuilder();
      random
          .ints(random.nextInt(8), 0, symbols.length())
          .forEach(i -> pattern.append(symbols.charAt(i)));
      Regex literal = new Regex("^" + Regex.escape(pattern.toString()) + "$");
      assertTrue(literal.in(pattern.toString(), 0).next(), pattern.toString());
      try {
        new Regex(pattern.toString()).automaton();
      } catch (BadPattern bad) {
        assertEquals(1, bad.getMessage().lines().count());
      }
    }
    assertThrows(BadPattern.class, () -> new Regex("(".repeat(100_000)));
  }

  private static List<String> all(MatchIterator matches, Regex regex) {
    List<String> found = new ArrayList<>();
    while (matches.next()) {
      found.add("@" + matches.start());
      for (int group = 0; group <= regex.groups(); group++) {
        found.add(matches.group(group));
      }
    }
    return found;
  }

  private String pattern(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
      boolean group = depth > 0 && random.nextInt(3) == 0;
      pattern.append(group ? pick(OPENERS) + pattern(depth - 1) + ")" : pick(ATOMS));
      pattern.append(random.nextInt(3) == 0 ? pick(REPEATS) : "");
      pattern.append(random.nextInt(4) == 0 ? "|" : "");
    }
    return pattern.toString();
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int length = random.nextInt(9); length > 0; length--) {
      text.append(pick(LETTERS));
    }
    return text.toString();
  }

  private String pick(List<String> from) {
    return from.get(random.nextInt(from.size()));
  }
}
