package dev.hqlbook.conformance.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command line into words and operators by the quoting rules of a POSIX shell. */
public final class ShellWords {
  private static final Pattern SAFE = Pattern.compile("[\\w@%+=:,./-][\\w@%+=:,./#-]*");

  /**
   * A word or an operator.
   *
   * @param raw as it was written, with quotes
   */
  record Token(String text, String raw, boolean operator) {}

  /** What follows a dollar sign that a shell expands, also between double quotes. */
  private static final Pattern EXPANDED = Pattern.compile("[\\w{(\\[@*#?$!-]");

  /** In the unquoted characters of a word: a glob, a brace expansion, a subshell or a home. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[?()]|\\[[^\\[\\]]++\\]|\\{(?=[^{}]*?(?:,|\\.\\.))[^{}]*+\\}|(?<=^|^\\w{1,99}=)~");

  private final String line;

  /** Whether the line is a transcript's, where syntax that a shell would expand is refused. */
  private final boolean typed;

  private int at;

  private ShellWords(String line, boolean typed) {
    this.line = line;
    this.typed = typed;
  }

  /** The words of a line without operators. */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    for (Token token : new ShellWords(line, false).tokens()) {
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
   * The lines, from the first, that make up one command. An open quote, a final {@code \} or a
   * final {@code |} goes on. If the second line has the shell's prompt {@code > }, such prompts are
   * dropped.
   */
  public static List<String> commandLines(List<String> lines) {
    List<String> command = new ArrayList<>();
    boolean prompted = lines.size() > 1 && isPrompted(lines.get(1));
    char quote = 0;
    for (String written : lines) {
      String line =
          prompted && isPrompted(written)
              ? written.substring(Math.min(2, written.length()))
              : written;
      command.add(line);
      boolean escaped = false;
      boolean piped = false;
      for (int i = 0; i < line.length(); i++) {
        char c = line.charAt(i);
        if (quote == 0 && !escaped && c == '#' && i > 0 && line.charAt(i - 1) == ' ') {
          break;
        }
        piped = isSpace(c) ? piped : c == '|' && quote == 0 && !escaped;
        if (escaped) {
          escaped = false;
        } else if (c == '\\' && quote != '\'') {
          escaped = true;
        } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
          quote = quote == 0 ? c : 0;
        }
      }
      if (quote == 0 && !escaped && !piped) {
        break;
      }
    }
    return command;
  }

  private static boolean isPrompted(String line) {
    return line.startsWith("> ") || line.equals(">");
  }

  static List<Token> tokens(String line) {
    return new ShellWords(line, true).tokens();
  }

  private List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    while (skipSpace()) {
      tokens.add(isOperator(line.charAt(at)) ? operator() : word());
    }
    return tokens;
  }

  private boolean skipSpace() {
    while (at < line.length() && (isSpace(line.charAt(at)) || line.startsWith("\\\n", at))) {
      at++;
    }
    if (line.startsWith("#", at)) {
      int end = line.indexOf('\n', at);
      at = end < 0 ? line.length() : end;
      return skipSpace();
    }
    return at < line.length();
  }

  private Token operator() {
    int start = at;
    while (at < line.length() && isOperator(line.charAt(at))) {
      at++;
    }
    String text = line.substring(start, at);
    if (!List.of("|", "<", ">", ">>", "&").contains(text)) {
      throw new CommandError(
          "`"
              + text
              + "` is not supported; a transcript has `|`, `<`, `>`, `>>` and `&`"
              + CommandError.REAL_SHELL);
    }
    return new Token(text, text, true);
  }

  private Token word() {
    int start = at;
    StringBuilder bare = new StringBuilder();
    StringBuilder text = new StringBuilder();
    while (at < line.length() && !isSpace(line.charAt(at)) && !isOperator(line.charAt(at))) {
      char c = line.charAt(at++);
      bare.append(c);
      switch (c) {
        case '\'', '"' -> quoted(c, text);
        case '\\' -> escaped(text);
        case '*', '$', '`' -> throw expansion(String.valueOf(c));
        default -> text.append(c);
      }
    }
    String raw = line.substring(start, at);
    if (raw.equals("2") && line.startsWith(">", at)) {
      throw new CommandError(
          "`2>` is not supported; write `[stderr]` above what it prints" + CommandError.REAL_SHELL);
    }
    if ((line.startsWith(">", at) || line.startsWith("<", at)) && raw.matches("\\d+")) {
      throw new CommandError(
          "a shell reads `"
              + raw
              + line.charAt(at)
              + "` as a file descriptor; put a space before the `"
              + line.charAt(at)
              + "`, or leave the number out"
              + CommandError.REAL_SHELL);
    }
    Matcher special = SPECIAL.matcher(bare);
    if (typed && special.find()) {
      throw expansion(special.group().substring(0, 1));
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
      } else if (typed
          && quote == '"'
          && (c == '`'
              || (c == '$' && EXPANDED.matcher(line).region(at, line.length()).lookingAt()))) {
        throw expansion(String.valueOf(c));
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

  private static CommandError expansion(String sign) {
    return new CommandError(
        "a transcript has no globs or variables, and expands nothing; put `"
            + sign
            + "` in single quotes"
            + CommandError.REAL_SHELL);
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
