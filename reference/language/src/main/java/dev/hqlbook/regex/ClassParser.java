package dev.hqlbook.regex;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Parses the parts of a pattern that stand for one character: escapes and bracketed classes. See
 * {@code book/library/regex.md}.
 */
final class ClassParser {
  private static final String UNCLOSED = "unclosed character class";
  private static final String BAD_HEX = "`\\x` takes two hex digits, or a code point in braces";

  private final PatternText text;

  ClassParser(PatternText text) {
    this.text = text;
  }

  /** The class whose {@code [} has just been read. */
  CharSet bracketed(boolean anyCase) {
    boolean negated = text.skip("^");
    List<CharSet> parts = new ArrayList<>();
    // A `]` that comes first is a member.
    do {
      parts.add(part(anyCase));
    } while (!text.skip("]"));
    return adjusted(new CharSet.Union(parts), anyCase, negated);
  }

  private CharSet part(boolean anyCase) {
    if (text.sees("&&") || text.sees("--") || text.sees("~~")) {
      throw new BadPattern("`&&`, `--` and `~~` in a class are not supported");
    }
    if (text.skip("[")) {
      return posix(anyCase);
    }
    CharSet first = member(anyCase);
    if (text.sees("-]") || text.sees("--") || !text.skip("-")) {
      return first;
    }
    int low = rangeEnd(first);
    int high = rangeEnd(member(anyCase));
    if (low > high) {
      throw new BadPattern("a range ends before it starts");
    }
    return new CharSet.Range(low, high);
  }

  private static int rangeEnd(CharSet end) {
    if (end instanceof CharSet.Range one && one.first() == one.last()) {
      return one.first();
    }
    throw new BadPattern("a range needs one character at each end; write `\\-` for a hyphen");
  }

  private CharSet member(boolean anyCase) {
    int next = text.next(UNCLOSED);
    return next == '\\' ? escape(anyCase) : CharSet.of(next);
  }

  private CharSet posix(boolean anyCase) {
    boolean negated = text.skip(":^");
    String name = negated || text.skip(":") ? text.through(":]") : null;
    CharSet named = name == null ? null : CharClasses.posix(name);
    if (named == null) {
      throw new BadPattern("nested classes are not supported; write `\\[` for a bracket");
    }
    return adjusted(named, anyCase, negated);
  }

  /** The escape whose backslash has just been read. One character comes back in its own case. */
  CharSet escape(boolean anyCase) {
    int letter = text.next("it ends with a lone backslash");
    return switch (letter) {
      case 'd', 'D' -> adjusted(CharClasses.DIGIT, false, letter == 'D');
      case 's', 'S' -> adjusted(CharClasses.SPACE, false, letter == 'S');
      case 'w', 'W' -> adjusted(CharClasses.WORD, false, letter == 'W');
      case 'p', 'P' -> adjusted(CharClasses.unicode(className()), anyCase, letter == 'P');
      case 'a', 'f', 'n', 'r', 't', 'v' ->
          CharSet.of("\7\f\n\r\t\13".charAt("afnrtv".indexOf(letter)));
      case 'x' -> CharSet.of(hexadecimal());
      case '0' -> throw new BadPattern("octal escapes are not supported");
      case '1', '2', '3', '4', '5', '6', '7', '8', '9', 'k' ->
          throw new BadPattern(PatternParser.NO_BACKREFERENCES);
      default -> {
        if (letter >= 0x80 || Character.isLetter(letter) || letter == '<' || letter == '>') {
          String shown =
              Character.isLetter(letter) || letter < 0x80 ? Character.toString(letter) : "…";
          throw new BadPattern("the escape `\\" + shown + "` is not supported");
        }
        yield CharSet.of(letter);
      }
    };
  }

  private String className() {
    String unclosed = "unclosed Unicode class";
    String name = text.skip("{") ? text.through("}") : Character.toString(text.next(unclosed));
    if (name == null) {
      throw new BadPattern(unclosed);
    }
    return name;
  }

  private int hexadecimal() {
    String digits =
        text.skip("{")
            ? text.through("}")
            : Character.toString(text.next(BAD_HEX)) + Character.toString(text.next(BAD_HEX));
    if (digits == null
        || digits.isEmpty()
        || digits.length() > 8
        || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw new BadPattern(BAD_HEX);
    }
    int codePoint = HexFormat.fromHexDigits(digits);
    if (!Character.isValidCodePoint(codePoint)
        || Character.getType(codePoint) == Character.SURROGATE) {
      throw new BadPattern(BAD_HEX);
    }
    return codePoint;
  }

  /** Case comes before negation, so that {@code (?i)[^a]} refuses both {@code a} and {@code A}. */
  private static CharSet adjusted(CharSet set, boolean anyCase, boolean negated) {
    CharSet cased = anyCase ? new CharSet.AnyCase(set) : set;
    return negated ? new CharSet.Complement(cased) : cased;
  }
}
