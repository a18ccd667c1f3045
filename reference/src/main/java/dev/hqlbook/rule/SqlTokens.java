package dev.hqlbook.rule;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.sf.jsqlparser.parser.CCJSqlParserTokenManager;
import net.sf.jsqlparser.parser.SimpleCharStream;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;

/**
 * JSqlParser's tokens, narrowed to the dialect of rules. The library knows hundreds of keywords,
 * and {@code key} or {@code interval} must be a field here. So every word that is not one of ours
 * reaches the parser as a quoted name, which also keeps all other clauses out of its tree.
 */
final class SqlTokens extends CCJSqlParserTokenManager {
  /** The parser recurses and looks ahead, so its input is bounded here. */
  static final int DEEPEST = 32;

  static final int MOST_TOKENS = 20_000;

  private static final Set<String> KEYWORDS =
      Set.of(
          "SELECT", "FROM", "WHERE", "AS", "AND", "OR", "NOT", "IN", "BETWEEN", "LIKE", "CASE",
          "WHEN", "THEN", "ELSE", "END", "TRUE", "FALSE", "NULL");
  private static final Set<String> REFUSED = Set.of("JOIN", "HAVING", "DISTINCT", "OVER", "UNION");
  private static final int DOT = List.of(tokenImage).indexOf("\".\"");

  private String previous = "";
  private int depth;
  private int count;

  SqlTokens(String sql) {
    super(new SimpleCharStream(new StringProvider(sql), 1, 1));
  }

  @Override
  public Token getNextToken() {
    Token token = super.getNextToken();
    String image = token.image;
    String word = previous.equals(".") ? "" : image.toUpperCase(Locale.ROOT);
    refuseClauses(word, token);
    measure(word);
    if (image.equals("->")) {
      retag(token, DOT, ".");
    } else if (image.startsWith("\"")) {
      String text = image.substring(1, image.length() - 1).replace("\"\"", "\"");
      retag(token, S_CHAR_LITERAL, "'" + text.replace("'", "''") + "'");
    } else if (isWord(token) && !KEYWORDS.contains(word)) {
      retag(token, S_QUOTED_IDENTIFIER, "`" + image + "`");
    }
    previous = token.kind == DOT ? "." : word;
    return token;
  }

  /** The refusal of a part of SQL that rules lack. */
  static Failure unsupported(String what) {
    return refusal(what + " is not supported");
  }

  static Failure refusal(String reason) {
    return new Failure(Kind.INVALID_ARGUMENT, "sql: " + reason);
  }

  private void refuseClauses(String word, Token token) {
    if (REFUSED.contains(word)) {
      throw unsupported(word);
    } else if (word.equals("BY") && previous.equals("GROUP")) {
      throw refusal("GROUP BY is not supported, nor are windows");
    } else if (word.equals("BY") && previous.equals("ORDER")) {
      throw unsupported("ORDER BY");
    } else if (previous.equals("LIMIT") && token.kind == S_LONG) {
      throw unsupported("LIMIT");
    } else if (word.equals("IS")) {
      throw refusal("IS is not supported; test for null with isNull(x)");
    }
  }

  private void measure(String word) {
    switch (word) {
      case "(", "[", "CASE" -> depth++;
      case ")", "]", "END" -> depth--;
      default -> {}
    }
    if (depth > DEEPEST) {
      throw refusal("brackets and CASE nest at most " + DEEPEST + " deep");
    }
    if (++count > MOST_TOKENS) {
      throw refusal("a query has at most " + MOST_TOKENS + " words and signs");
    }
  }

  private static boolean isWord(Token token) {
    return token.kind != EOF
        && token.kind != S_CHAR_LITERAL
        && (Character.isLetter(token.image.codePointAt(0)) || token.image.startsWith("_"));
  }

  private static void retag(Token token, int kind, String image) {
    token.kind = kind;
    token.image = image;
  }
}
