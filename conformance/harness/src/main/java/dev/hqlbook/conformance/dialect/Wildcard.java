package dev.hqlbook.conformance.dialect;

import dev.hqlbook.conformance.engine.Bytes;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A line of expected output that stands for other text ({@code book/harness/shell.md}). */
public final class Wildcard {
  private static final String ANY_LINES = "...";
  private static final String GLOB = " (glob)";
  private static final Pattern MARKED = Pattern.compile("(?s).* \\((?:glob|re|regex)\\)");

  private final String written;
  private final Pattern pattern;

  /**
   * Compiles a line for which {@link #isOne} holds.
   *
   * @throws PatternSyntaxException if its regular expression is none
   */
  public Wildcard(String written) {
    this.written = written;
    String text = written.substring(0, Math.max(0, written.lastIndexOf(" (")));
    this.pattern = Pattern.compile(written.endsWith(GLOB) ? regexOf(text) : text, Pattern.DOTALL);
  }

  /** Whether a line is written as a wildcard. */
  public static boolean isOne(String line) {
    return line.equals(ANY_LINES) || (line.endsWith(")") && MARKED.matcher(line).matches());
  }

  /** Whether a glob matches the whole of a text. */
  public static boolean globMatches(String glob, String text) {
    return Pattern.matches(regexOf(glob), text);
  }

  boolean isAnyLines() {
    return written.equals(ANY_LINES);
  }

  /** Whether it matches the whole of a line, without the line feed. */
  boolean matches(Bytes line) {
    try {
      return pattern.matcher(new Metered(line.text())).region(0, length(line)).matches();
    } catch (StackOverflowError | Metered.Spent e) {
      // A repeated group on a very long line, or backtracking without end. The example fails, and
      // its diff shows the line.
      return false;
    }
  }

  private static int length(Bytes line) {
    return line.text().length() - (line.endsLine() ? 1 : 0);
  }

  /** Each star but the last takes the shortest text, atomically, so nothing backtracks far. */
  private static String regexOf(String glob) {
    StringBuilder regex = new StringBuilder();
    StringBuilder piece = new StringBuilder();
    boolean afterStar = false;
    int[] signs = glob.codePoints().toArray();
    for (int i = 0; i < signs.length; i++) {
      if (signs[i] == '*') {
        regex.append(afterStar ? "(?>.*?" + piece + ")" : piece);
        piece.setLength(0);
        afterStar = true;
      } else if (signs[i] == '?') {
        piece.append('.');
      } else {
        if (signs[i] == '\\' && i + 1 < signs.length && "*?\\".indexOf(signs[i + 1]) >= 0) {
          i++;
        }
        piece.append("\\x{").append(Integer.toHexString(signs[i])).append('}');
      }
    }
    return regex + (afterStar ? ".*" : "") + piece;
  }

  /** Text that can be read only so often, since a matcher has no timeout. */
  private static final class Metered implements CharSequence {
    private final String text;
    private int readsLeft = 100_000_000;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (readsLeft-- == 0) {
        throw new Spent();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }

    private static final class Spent extends RuntimeException {
      private static final long serialVersionUID = 1;
    }
  }
}
