package dev.hqlbook.conformance.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a command line into words and operators by the quoting rules of a POSIX shell. */
public final class Words {
  private static final Pattern SAFE = Pattern.compile("[\\w@%+=:,./-][\\w@%+=:,./#-]*");

  /**
   * A word or an operator.
   *
   * @param raw as it was written, with quotes
   */
  record Token(String text, String raw, boolean operator) {}

  private final String line;
  private int at;

  private Words(String line) {
    this.line = line;
  }

  /** The words of a line without operators. */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    for (Token token : tokens(line)) {
      if (token.operator()) {
        throw new CommandError("`" + token.text() + "` has no meaning here; quote it");
      }
      words.add(token.text());
    }
    return words;
  }

  /** The word as a shell needs it written. */
  public static String quote(String word) {
    return SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /**
   * The number of lines, from the first, that make up one command: a quote or {@code \} goes on.
   */
  public static int commandLength(List<String> lines) {
    char quote = 0;
    for (int count = 1; count <= lines.size(); count++) {
      String line = lines.get(count - 1);
      boolean escaped = false;
      for (int i = 0; i < line.length(); i++) {
        char c = line.charAt(i);
        if (escaped) {
          escaped = false;
        } else if (c == '\\' && quote != '\'') {
          escaped = true;
        } else if (quote == 0 && c == '#' && i > 0 && line.charAt(i - 1) == ' ') {
          break;
        } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
          quote = quote == 0 ? c : 0;
        }
      }
      if (quote == 0 && !escaped) {
        return count;
      }
    }
    return lines.size();
  }

  static List<Token> tokens(String line) {
    Words words = new Words(line);
    List<Token> tokens = new ArrayList<>();
    while (words.skipSpace()) {
      tokens.add(isOperator(line.charAt(words.at)) ? words.operator() : words.word());
    }
    return tokens;
  }

  private boolean skipSpace() {
    while (at < line.length() && (isSpace(line.charAt(at)) || line.startsWith("\\\n", at))) {
      at++;
    }
    return at < line.length() && line.charAt(at) != '#';
  }

  private Token operator() {
    int start = at;
    while (at < line.length() && isOperator(line.charAt(at))) {
      at++;
    }
    String text = line.substring(start, at);
    if (!List.of("|", "<", ">", ">>", "&").contains(text)) {
      throw new CommandError(
          "`" + text + "` is not supported; a transcript has `|`, `<`, `>`, `>>` and `&`");
    }
    return new Token(text, text, true);
  }

  private Token word() {
    int start = at;
    StringBuilder text = new StringBuilder();
    while (at < line.length() && !isSpace(line.charAt(at)) && !isOperator(line.charAt(at))) {
      char c = line.charAt(at++);
      switch (c) {
        case '\'', '"' -> quoted(c, text);
        case '\\' -> escaped(text);
        case '*', '$', '`' ->
            throw new CommandError(
                "a transcript has no globs or variables; put `" + c + "` in single quotes");
        default -> text.append(c);
      }
    }
    String raw = line.substring(start, at);
    if (raw.equals("2") && line.startsWith(">", at)) {
      throw new CommandError("`2>` is not supported; write `[stderr]` above what it prints");
    }
    return new Token(text.toString(), raw, false);
  }

  private void quoted(char quote, StringBuilder text) {
    while (at < line.length()) {
      char c = line.charAt(at++);
      if (c == quote) {
        return;
      }
      if (quote == '"' && c == '\\' && at < line.length() && isEscapable(line.charAt(at))) {
        escaped(text);
      } else {
        text.append(c);
      }
    }
    throw new CommandError("the quote " + quote + " is not closed");
  }

  private void escaped(StringBuilder text) {
    if (at == line.length()) {
      throw new CommandError("nothing follows the backslash");
    }
    char c = line.charAt(at++);
    if (c != '\n') {
      text.append(c);
    }
  }

  private static boolean isEscapable(char c) {
    return "\"\\$`\n".indexOf(c) >= 0;
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\n';
  }

  private static boolean isOperator(char c) {
    return "|<>&;".indexOf(c) >= 0;
  }
}
