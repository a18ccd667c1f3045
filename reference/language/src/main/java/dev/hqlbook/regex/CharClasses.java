package dev.hqlbook.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The character classes that have names. See {@code book/library/regex.md}. */
final class CharClasses {
  /** The general categories, each at the position that {@link Character#getType} gives for it. */
  private static final List<String> CATEGORIES =
      List.of(
          "cn", "lu", "ll", "lt", "lm", "lo", "mn", "me", "mc", "nd", "nl", "no", "zs", "zl", "zp",
          "cc", "cf", "", "co", "cs", "pd", "ps", "pe", "pc", "po", "sm", "sc", "sk", "so", "pi",
          "pf");

  static final CharSet ANY = new CharSet.Range(0, Character.MAX_CODE_POINT);
  static final CharSet ANY_BUT_LINE_FEED = new CharSet.Complement(CharSet.of('\n'));
  static final CharSet ASCII_WORD = ranges("09AZ__az");
  static final CharSet DIGIT = new CharSet.Categories(types("nd"));
  static final CharSet WORD =
      new CharSet.Categories(types("l") | types("m") | types("nd") | types("nl") | types("pc"));

  /** Unicode's White_Space. */
  static final CharSet SPACE =
      new CharSet.Union(
          List.of(
              new CharSet.Range('\t', '\r'), CharSet.of(0x85), new CharSet.Categories(types("z"))));

  private CharClasses() {}

  static boolean isAsciiWord(char c) {
    return c == '_' || (c < 0x80 && Character.isLetterOrDigit(c));
  }

  /** The class {@code \p{name}}: a general category by its short name, or a script. */
  static CharSet unicode(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.equals("any")) {
      return ANY;
    }
    if (!name.isEmpty() && types(lower) != 0) {
      return new CharSet.Categories(types(lower));
    }
    try {
      return new CharSet.Script(Character.UnicodeScript.forName(name));
    } catch (IllegalArgumentException unknown) {
      throw new BadPattern("a Unicode class is a short category such as `Lu`, or a script");
    }
  }

  /** The class {@code [:name:]}, which is ASCII, or null if there is none. */
  static @Nullable CharSet posix(String name) {
    return switch (name) {
      case "alnum" -> ranges("09AZaz");
      case "alpha" -> ranges("AZaz");
      case "ascii" -> ranges("\0\177");
      case "blank" -> ranges("\t\t  ");
      case "cntrl" -> ranges("\0\37\177\177");
      case "digit" -> ranges("09");
      case "graph" -> ranges("!~");
      case "lower" -> ranges("az");
      case "print" -> ranges(" ~");
      case "punct" -> ranges("!/:@[`{~");
      case "space" -> ranges("\t\r  ");
      case "upper" -> ranges("AZ");
      case "word" -> ASCII_WORD;
      case "xdigit" -> ranges("09AFaf");
      default -> null;
    };
  }

  /** A bit for each general category whose name starts so. */
  private static int types(String prefix) {
    int types = 0;
    for (int type = 0; type < CATEGORIES.size(); type++) {
      types |= CATEGORIES.get(type).startsWith(prefix) ? 1 << type : 0;
    }
    return types;
  }

  /** The union of ranges, given as their first and last characters in turn. */
  private static CharSet ranges(String ends) {
    List<CharSet> ranges = new ArrayList<>();
    for (int i = 0; i < ends.length(); i += 2) {
      ranges.add(new CharSet.Range(ends.charAt(i), ends.charAt(i + 1)));
    }
    return new CharSet.Union(ranges);
  }
}
