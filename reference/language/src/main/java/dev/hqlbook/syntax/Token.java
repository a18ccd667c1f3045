package dev.hqlbook.syntax;

/**
 * A word or symbol of a program.
 *
 * @param text as written; for a string, its value; for a mistake, what is wrong
 * @param start its first index in the program's text
 * @param end the index after its last
 * @param startsLine whether a line break comes before it
 */
public record Token(Kind kind, String text, int start, int end, boolean startsLine) {
  /** What sort of token it is. */
  public enum Kind {
    NAME,
    /** A reserved word. Words such as {@code fn} and {@code tee} are names to the lexer. */
    KEYWORD,
    NUMBER,
    STRING,
    SYMBOL,
    COMMENT,
    /** Text that is no token. The parser reports it; a highlighter goes on. */
    MISTAKE,
    END
  }

  /** Whether it is this symbol, keyword or name. */
  boolean is(String word) {
    return kind != Kind.STRING && text.equals(word);
  }
}
