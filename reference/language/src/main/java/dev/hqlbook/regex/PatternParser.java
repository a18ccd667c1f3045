package dev.hqlbook.regex;

import dev.hqlbook.regex.Node.Assertion;
import dev.hqlbook.regex.Node.Repeat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses a pattern in the dialect of {@code book/library/regex.md}. RE2/J cannot do that for us:
 * its classes are ASCII, and it takes as literal text some syntax that means more in this dialect.
 */
final class PatternParser {
  static final String NO_BACKREFERENCES = "backreferences are not supported";

  private static final String UNCLOSED = "unclosed group";
  private static final String BAD_COUNT = "`{` opens no count; write `\\{` for a brace";
  private static final String FLAGS = "imsU";
  private static final int MOST_NESTING = 250;
  private static final int MOST_COUNT = 1000;

  /**
   * A whole pattern.
   *
   * @param groups how many capturing groups it has
   * @param names the number of each group that has a name
   */
  record Parsed(Node root, int groups, Map<String, Integer> names) {}

  private final PatternText text;
  private final ClassParser classes;
  private final Map<String, Integer> names = new LinkedHashMap<>();
  private int groups;
  private int depth;

  /** A bit for each of {@link #FLAGS} that is on. */
  private int flags;

  private PatternParser(String pattern) {
    this.text = new PatternText(pattern);
    this.classes = new ClassParser(text);
  }

  static Parsed parse(String pattern) {
    PatternParser parser = new PatternParser(pattern);
    Node root = parser.choice();
    if (!parser.text.atEnd()) {
      throw new BadPattern("unopened group");
    }
    PatternSize.check(root);
    return new Parsed(root, parser.groups, parser.names);
  }

  private Node choice() {
    List<Node> alternatives = new ArrayList<>();
    do {
      alternatives.add(sequence());
    } while (text.skip("|"));
    return alternatives.size() == 1 ? alternatives.get(0) : new Node.Choice(alternatives);
  }

  private Node sequence() {
    List<Node> parts = new ArrayList<>();
    while (!text.atEnd() && !text.seesOneOf("|)")) {
      Node atom = atom();
      if (atom != null) {
        parts.add(repeated(atom));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Node.Sequence(parts);
  }

  /** The next thing that can be repeated, or null if it only sets flags. */
  private @Nullable Node atom() {
    int next = text.next(UNCLOSED);
    return switch (next) {
      case '(' -> group();
      case '[' -> new Node.OneOf(classes.bracketed(isOn('i')));
      case '.' -> new Node.OneOf(isOn('s') ? CharClasses.ANY : CharClasses.ANY_BUT_LINE_FEED);
      case '^' -> isOn('m') ? Assertion.LINE_START : Assertion.TEXT_START;
      case '$' -> isOn('m') ? Assertion.LINE_END : Assertion.TEXT_END;
      case '\\' -> escape();
      case '{' -> throw new BadPattern(BAD_COUNT);
      case '*', '+', '?' -> throw new BadPattern("`" + (char) next + "` has nothing to repeat");
      default -> oneOf(CharSet.of(next));
    };
  }

  private Node escape() {
    if (text.sees("b{")) {
      throw new BadPattern("`\\b{…}` is not supported");
    }
    if (!text.seesOneOf("AzbB")) {
      return oneOf(classes.escape(isOn('i')));
    }
    return switch (text.next(UNCLOSED)) {
      case 'A' -> Assertion.TEXT_START;
      case 'z' -> Assertion.TEXT_END;
      case 'b' -> Assertion.WORD_BOUNDARY;
      default -> Assertion.NO_WORD_BOUNDARY;
    };
  }

  private Node oneOf(CharSet set) {
    boolean needsCases = isOn('i') && set instanceof CharSet.Range;
    return new Node.OneOf(needsCases ? new CharSet.AnyCase(set) : set);
  }

  private Node repeated(Node atom) {
    if (text.skip("*")) {
      return repeat(atom, 0, Repeat.UNBOUNDED);
    } else if (text.skip("+")) {
      return repeat(atom, 1, Repeat.UNBOUNDED);
    } else if (text.skip("?")) {
      return repeat(atom, 0, 1);
    } else if (!text.skip("{")) {
      return atom;
    }
    String counts = text.through("}");
    if (counts == null) {
      throw new BadPattern(BAD_COUNT);
    }
    int comma = counts.indexOf(',');
    int min = count(comma < 0 ? counts : counts.substring(0, comma));
    String most = counts.substring(comma + 1);
    return repeat(atom, min, most.isEmpty() ? Repeat.UNBOUNDED : count(most));
  }

  private Node repeat(Node atom, int min, int max) {
    boolean lazy = text.skip("?");
    if (min > max) {
      throw new BadPattern("a count ends before it starts");
    }
    if (text.seesOneOf("*+?{")) {
      throw new BadPattern("a repeat of a repeat needs a group");
    }
    return new Repeat(atom, min, max, lazy == isOn('U'));
  }

  private static int count(String written) {
    String digits = written.strip();
    if (digits.isEmpty()) {
      throw new BadPattern(BAD_COUNT);
    }
    int count = 0;
    for (int i = 0; i < digits.length(); i++) {
      if (digits.charAt(i) < '0' || digits.charAt(i) > '9') {
        throw new BadPattern(BAD_COUNT);
      }
      count = Math.min(count * 10 + digits.charAt(i) - '0', MOST_COUNT + 1);
    }
    if (count > MOST_COUNT) {
      throw new BadPattern("a count is at most " + MOST_COUNT);
    }
    return count;
  }

  private @Nullable Node group() {
    if (text.sees("?=") || text.sees("?!") || text.sees("?<=") || text.sees("?<!")) {
      throw new BadPattern("look-around is not supported");
    }
    if (text.sees("?P=")) {
      throw new BadPattern(NO_BACKREFERENCES);
    }
    if (text.skip("?<") || text.skip("?P<")) {
      name(groups + 1);
    } else if (text.skip("?")) {
      int changed = changedFlags();
      if (text.skip(":")) {
        return body(changed);
      }
      text.skip(")");
      flags = changed;
      return null;
    }
    int number = ++groups;
    return new Node.Group(number, body(flags));
  }

  /** The rest of a group. Flags that are set in it end with it. */
  private Node body(int innerFlags) {
    if (++depth > MOST_NESTING) {
      throw new BadPattern("groups nest at most " + MOST_NESTING + " deep");
    }
    int outerFlags = flags;
    flags = innerFlags;
    Node body = choice();
    flags = outerFlags;
    depth--;
    if (!text.skip(")")) {
      throw new BadPattern(UNCLOSED);
    }
    return body;
  }

  private void name(int number) {
    String name = text.through(">");
    if (name == null) {
      throw new BadPattern("unclosed group name");
    }
    boolean valid =
        name.startsWith("_") || (!name.isEmpty() && Character.isLetter(name.codePointAt(0)));
    for (int i = 0; valid && i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int next = name.codePointAt(i);
      valid = Character.isLetterOrDigit(next) || "_.[]".indexOf(next) >= 0;
    }
    if (!valid) {
      throw new BadPattern("a group's name is a letter or `_`, then letters, digits and `_`");
    }
    if (names.put(name, number) != null) {
      throw new BadPattern("two groups are named `" + name + "`");
    }
  }

  /** Reads flags such as {@code i-s}, up to the {@code :} or {@code )} after them. */
  private int changedFlags() {
    int changed = flags;
    int seen = 0;
    boolean clearing = false;
    boolean needsFlag = !text.sees(":");
    while (needsFlag || !text.seesOneOf(":)")) {
      if (!clearing && text.skip("-")) {
        clearing = true;
      }
      int index = FLAGS.indexOf(text.next(UNCLOSED));
      if (index < 0 || (seen >> index & 1) != 0) {
        throw new BadPattern("the flags are `i`, `m`, `s` and `U`, each at most once");
      }
      seen |= 1 << index;
      changed = clearing ? changed & ~(1 << index) : changed | 1 << index;
      needsFlag = false;
    }
    return changed;
  }

  private boolean isOn(char flag) {
    return (flags >> FLAGS.indexOf(flag) & 1) != 0;
  }
}
