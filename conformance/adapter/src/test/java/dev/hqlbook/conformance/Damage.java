package dev.hqlbook.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes a few random edits to sound text, which then gets further into a parser than noise. */
public final class Damage {
  private static final Pattern PIECE = Pattern.compile("\\w+|.", Pattern.DOTALL);
  private static final List<String> STRAYS =
      List.of(
          "\n",
          "\r",
          "\r\n",
          "\t",
          " ",
          "\"",
          "'",
          "\\",
          ",",
          ";",
          ":",
          ".",
          "-",
          "#",
          "[",
          "]",
          "{",
          "}",
          "(",
          ")",
          "*",
          "%",
          "\0",
          "\uFEFF",
          "é",
          "😀",
          "0",
          "1e999",
          "2147483648",
          "99999999999999999999",
          "null",
          "\n---\n");

  private Damage() {}

  /** The text with pieces dropped, or added from itself, from {@code donor} or from nowhere. */
  public static String of(String text, String donor, Random random) {
    List<String> pieces = new ArrayList<>(pieces(text));
    List<String> spare = pieces(donor + " ");
    for (int edits = 1 + random.nextInt(3); edits > 0 && !pieces.isEmpty(); edits--) {
      int at = random.nextInt(pieces.size());
      switch (random.nextInt(11) / 2) {
        case 0 -> pieces.remove(at);
        case 1 -> pieces.add(at, pick(STRAYS, random));
        case 2 -> pieces.set(at, pick(STRAYS, random));
        case 3 -> pieces.set(at, pick(spare, random));
        case 4 -> pieces.set(at, pick(pieces, random));
        default -> pieces.subList(at, pieces.size()).clear();
      }
    }
    return String.join("", pieces);
  }

  public static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> pieces(String text) {
    return PIECE.matcher(text).results().map(MatchResult::group).toList();
  }
}
