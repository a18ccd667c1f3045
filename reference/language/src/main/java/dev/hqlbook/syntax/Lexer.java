package dev.hqlbook.syntax;

import dev.hqlbook.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Splits a program's text into tokens. Unreadable text becomes an error token, so the lexer never
 * throws. See {@code book/language/syntax.md}.
 */
public final class Lexer {
  /** Words that are keywords only where the grammar expects them, for highlighters. */
  public static final Set<String> SOFT_KEYWORDS =
      Set.of(
          "fn",
          "type",
          "abstract",
          "trait",
          "impl",
          "union",
          "where",
          "require",
          "warn",
          "import",
          "from",
          "as",
          "except",
          "module",
          "private",
          "yield",
          "for",
          "in",
          "tee",
          "fork");

  private static final Set<String> KEYWORDS =
      Set.of("true", "false", "and", "or", "not", "match", "given", "otherwise");
  private static final List<String> LONG_SYMBOLS =
      List.of("...", "==", "!=", "<=", ">=", "=>", "->", ":=");
  private static final String SHORT_SYMBOLS = "()[]{}<>,.:?=|+-*/%";

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int start;
  private int position;
  private boolean startsLine;

  private Lexer(String text) {
    this.text = text;
  }

  /** All tokens of {@code text}, comments included, and last its end. */
  public static List<Token> tokens(String text) {
    return new Lexer(text).all();
  }

  private List<Token> all() {
    while (position < text.length()) {
      start = position;
      int c = text.codePointAt(position);
      if (Character.isWhitespace(c)) {
        startsLine |= c == '\n';
        position++;
      } else if (text.startsWith("//", position) || (position == 0 && text.startsWith("#!"))) {
        comment();
      } else if (c == '"') {
        string();
      } else if (isDigit(position)) {
        number();
      } else if (c == '_' || Character.isLetter(c)) {
        skipWord();
        add(KEYWORDS.contains(text.substring(start, position)) ? Kind.KEYWORD : Kind.NAME);
      } else {
        symbol(c);
      }
    }
    // The end stands just past the last character that shows, not on an empty line below it.
    int end = text.stripTrailing().length();
    tokens.add(new Token(Kind.END, "", end, end, true));
    return tokens;
  }

  private void comment() {
    skipLine();
    tokens.add(new Token(Kind.COMMENT, text.substring(start, position), start, position, false));
  }

  private void string() {
    StringBuilder value = new StringBuilder();
    int badEscape = -1;
    position++;
    while (at(position) != '"') {
      if (position >= text.length() || at(position) == '\n') {
        add(Kind.MISTAKE, "unterminated string literal");
        return;
      }
      char c = text.charAt(position++);
      int escape = c == '\\' ? "nt\\\"".indexOf(at(position)) : -1;
      if (escape >= 0) {
        c = "\n\t\\\"".charAt(escape);
        position++;
      } else if (c == '\\' && badEscape < 0) {
        badEscape = position - 1;
      }
      value.append(c);
    }
    position++;
    if (badEscape < 0) {
      add(Kind.STRING, value.toString());
    } else {
      int end = text.offsetByCodePoints(badEscape, 2);
      tokens.add(new Token(Kind.MISTAKE, "unknown escape", badEscape, end, startsLine));
      startsLine = false;
    }
  }

  /** Scans a number. A decimal point needs digits on both sides, and an exponent needs a point. */
  private void number() {
    skipDigits();
    if (at(position) == '.' && isDigit(position + 1)) {
      position++;
      skipDigits();
      int digits = position + (at(position + 1) == '-' || at(position + 1) == '+' ? 2 : 1);
      if ((at(position) == 'e' || at(position) == 'E') && isDigit(digits)) {
        position = digits;
        skipDigits();
      }
    }
    if (at(position) == 'f') {
      position++;
    }
    int end = position;
    if (at(position) == '.' && at(position + 1) != '_' && !Character.isLetter(at(position + 1))) {
      position++;
      skipDigits();
    }
    skipWord();
    if (position > end) {
      add(Kind.MISTAKE, "malformed numeric literal");
    } else {
      add(Kind.NUMBER);
    }
  }

  private void symbol(int c) {
    for (String symbol : LONG_SYMBOLS) {
      if (text.startsWith(symbol, position)) {
        position += symbol.length();
        add(Kind.SYMBOL);
        return;
      }
    }
    position += Character.charCount(c);
    if (SHORT_SYMBOLS.indexOf(c) >= 0) {
      add(Kind.SYMBOL);
    } else {
      add(Kind.MISTAKE, "unexpected character " + describe(c));
    }
  }

  private static String describe(int c) {
    int type = Character.getType(c);
    boolean unseen =
        type == Character.CONTROL || type == Character.FORMAT || Character.isSpaceChar(c);
    return unseen ? "U+%04X".formatted(c) : "`" + Character.toString(c) + "`";
  }

  private void skipWord() {
    while (position < text.length()) {
      int c = text.codePointAt(position);
      if (c != '_' && !Character.isLetterOrDigit(c)) {
        return;
      }
      position += Character.charCount(c);
    }
  }

  private void skipDigits() {
    while (isDigit(position)) {
      position++;
    }
  }

  private void skipLine() {
    int end = text.indexOf('\n', position);
    position = end < 0 ? text.length() : end;
  }

  private boolean isDigit(int index) {
    return at(index) >= '0' && at(index) <= '9';
  }

  private char at(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private void add(Kind kind) {
    add(kind, text.substring(start, position));
  }

  private void add(Kind kind, String says) {
    tokens.add(new Token(kind, says, start, position, startsLine));
    startsLine = false;
  }
}
