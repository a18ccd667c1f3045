package dev.hqlbook.rule;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import net.sf.jsqlparser.parser.CCJSqlParserTokenManager;
import net.sf.jsqlparser.parser.SimpleCharStream;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import org.jspecify.annotations.Nullable;

/**
 * Filters JSqlParser's tokens to the SQL dialect of rules. The library has hundreds of keywords,
 * such as {@code key} and {@code interval}, that must be field names here. Every word that is not a
 * keyword of rules therefore reaches the parser as a quoted name, which also excludes all other
 * clauses. See {@code book/sink/sql.md}.
 */
final class SqlTokens extends CCJSqlParserTokenManager {
  /** The deepest nesting allowed, since the parser recurses and looks ahead. */
  static final int DEEPEST = 32;

  static final int MOST_TOKENS = 20_000;

  private static final Set<String> KEYWORDS =
      Set.of(
          "SELECT", "FROM", "WHERE", "AS", "AND", "OR", "NOT", "IN", "BETWEEN", "LIKE", "CASE",
          "WHEN", "THEN", "ELSE", "END", "TRUE", "FALSE", "NULL");
  private static final Set<String> REFUSED = Set.of("JOIN", "HAVING", "DISTINCT", "OVER", "UNION");
  private static final Set<String> BRANCH_STARTS = Set.of("THEN", "ELSE");
  private static final Set<String> BRANCH_ENDS = Set.of("WHEN", "ELSE", "END", ")");
  private static final int STAR = List.of(tokenImage).indexOf("\"*\"");
  private static final int DOT = List.of(tokenImage).indexOf("\".\"");

  private final SqlStrings strings;
  private final SelectList columns = new SelectList();
  private final Queue<Token> ready = new ArrayDeque<>();

  /** The depths at which a THEN or an ELSE has begun a value. */
  private final BitSet branches = new BitSet();

  private Token furthest = new Token(EOF);
  private String previous = "";
  private int depth;
  private int count;

  SqlTokens(SqlStrings strings) {
    super(new SimpleCharStream(new StringProvider(strings.blanked()), 1, 1));
    this.strings = strings;
  }

  @Override
  public Token getNextToken() {
    if (ready.isEmpty()) {
      Token token = read();
      if (depth == 0 && columns.hidesColumn(previous, word(token))) {
        token = read();
      }
      String word = word(token);
      refuseClauses(word, token);
      if (depth == 0 && columns.changesStar(word, token.image)) {
        repeatStar(token);
      } else {
        translate(word, token);
      }
      queue(word, token);
      measure(word, token);
      previous = token.kind == DOT ? "." : word;
    }
    furthest = ready.remove();
    return furthest;
  }

  /** The last token that the parser has looked at. */
  Token furthest() {
    return furthest;
  }

  /** Whether INVISIBLE follows this item of the SELECT list, which is counted from 0. */
  boolean isInvisible(int item) {
    return columns.isInvisible(item);
  }

  /** The name that one of these tokens stands for. */
  static String unquoted(@Nullable String name) {
    if (name == null) {
      throw refusal("a name is missing between two dots");
    }
    return name.startsWith("`") ? name.substring(1, name.length() - 1).replace('`', '.') : name;
  }

  /** The refusal of a part of SQL that rules lack. */
  static Failure unsupported(String what) {
    return refusal(what + " is not supported");
  }

  static Failure refusal(String reason) {
    return new Failure(Kind.INVALID_ARGUMENT, "sql: " + reason);
  }

  /** Reads a token, ignoring the library's script terminators: blank lines, a lone / and go. */
  private Token read() {
    Token token = super.getNextToken();
    while (token.kind == ST_SEMICOLON && token.image.isBlank()) {
      token = super.getNextToken();
    }
    if (token.kind == ST_SEMICOLON && !token.image.equals(";")) {
      retag(token, token.image.contains("/") ? OP_SLASH : S_IDENTIFIER, token.image.strip());
    }
    return token;
  }

  private String word(Token token) {
    return previous.equals(".") ? "" : token.image.toUpperCase(Locale.ROOT);
  }

  /**
   * Inserts another star before a second EXCEPT or REPLACE, since the parser accepts only one
   * order.
   */
  private void repeatStar(Token modifier) {
    if (previous.equals(")")) {
      ready.add(inserted(K_COMMA, modifier));
      ready.add(inserted(STAR, modifier));
      columns.addItem();
    }
  }

  private void translate(String word, Token token) {
    String image = token.image;
    if (image.equals("->")) {
      retag(token, DOT, ".");
    } else if (token.kind == S_CHAR_LITERAL) {
      String prefix = image.substring(0, image.indexOf('\''));
      token.image = prefix + "'" + strings.next().replace("'", "''") + "'";
    } else if (image.startsWith("`")) {
      // The library splits even a quoted name at its dots. No name holds a backtick.
      token.image = image.replace('.', '`');
    } else if (isWord(token) && !KEYWORDS.contains(word)) {
      retag(token, S_QUOTED_IDENTIFIER, "`" + image + "`");
    }
  }

  /**
   * Queues a token, and brackets each value of a CASE so that the parser accepts a comparison
   * there.
   */
  private void queue(String word, Token token) {
    if (branches.get(depth) && BRANCH_ENDS.contains(word)) {
      ready.add(inserted(CLOSING_BRACKET, token));
      branches.clear(depth);
    }
    ready.add(token);
    if (depth > 0 && BRANCH_STARTS.contains(word)) {
      ready.add(inserted(OPENING_BRACKET, token));
      branches.set(depth);
    }
  }

  /** Makes a synthetic token with the text and position of {@code beside}, for error messages. */
  private static Token inserted(int kind, Token beside) {
    Token token = new Token(kind, beside.image);
    token.beginLine = beside.beginLine;
    token.beginColumn = beside.beginColumn;
    return token;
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
    } else if ((previous.equals("SELECT") && word.equals("FROM"))
        || (BRANCH_STARTS.contains(previous) && BRANCH_ENDS.contains(word))) {
      throw refusal("a value is missing between " + previous + " and " + word);
    }
  }

  private void measure(String word, Token token) {
    switch (word) {
      case "(", "[", "CASE" -> depth++;
      case ")", "]", "END" -> depth = Math.max(0, depth - 1);
      default -> {}
    }
    if (depth > DEEPEST) {
      throw refusal("brackets and CASE nest at most " + DEEPEST + " deep");
    }
    if (token.kind != EOF && ++count > MOST_TOKENS) {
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
