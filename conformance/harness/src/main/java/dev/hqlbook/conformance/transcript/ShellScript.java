package dev.hqlbook.conformance.transcript;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds where a command for a real shell ends in a transcript ({@code book/harness/shell.md}). It
 * follows quotes and brackets only. The shell is not asked, since reading a book must start no
 * program and give the same examples on every machine.
 */
public final class ShellScript {
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?\\h*+((?:'[^']*+'|\"[^\"]*+\"|\\\\.|[^\\s|&;<>()'\"\\\\]++)++)");

  /** What a command can be in the middle of. */
  private enum Nesting {
    COMMANDS(')'),
    ARITHMETIC(')'),
    PARAMETER('}'),
    SINGLE_QUOTES('\''),
    DOLLAR_QUOTES('\''),
    DOUBLE_QUOTES('"'),
    BACKQUOTES('`');

    final char closer;

    Nesting(char closer) {
      this.closer = closer;
    }
  }

  private final Deque<Nesting> open = new ArrayDeque<>();

  /** The words that end the here-documents which are still to come. */
  private final Deque<String> delimiters = new ArrayDeque<>();

  private boolean inDocument;
  private boolean afterOperator;
  private boolean afterBackslash;

  private ShellScript() {}

  /** Whether a line directly under a command continues it, by the shell's second prompt. */
  public static boolean isPrompted(String line) {
    return (line.startsWith("> ") || line.equals(">")) && !line.endsWith(" (esc)");
  }

  /**
   * The lines, from the first, that make up one command: all those with the prompt {@code > }, or
   * else those that an open quote or bracket, a final operator or a here-document asks for. A
   * command that never ends has one line, and the shell says what is wrong with it.
   */
  public static List<String> commandLines(List<String> lines) {
    ShellScript script = new ShellScript();
    List<String> command = new ArrayList<>(lines.subList(0, 1));
    boolean complete = script.endsWith(lines.get(0));
    for (String line : lines.subList(1, lines.size())) {
      // Output cannot begin in the middle of a command, so there `(esc)` is only text.
      if (!isPrompted(line) && (complete || !line.startsWith("> "))) {
        break;
      }
      String typed = line.substring(Math.min(2, line.length()));
      command.add(typed);
      complete = script.endsWith(typed);
    }
    for (int i = 1; !complete && command.size() == 1 && i < lines.size(); i++) {
      if (script.endsWith(lines.get(i))) {
        return lines.subList(0, i + 1);
      }
    }
    return command;
  }

  /** Reads the next line, and says whether the command is then complete. */
  private boolean endsWith(String line) {
    if (!inDocument) {
      afterBackslash = false;
      for (int at = 0; at < line.length(); ) {
        at += read(line, at);
      }
    } else if (line.strip().equals(delimiters.peek())) {
      delimiters.remove();
    }
    boolean inCommands = nesting() == Nesting.COMMANDS && !afterBackslash;
    inDocument = inCommands && !delimiters.isEmpty();
    return inCommands && open.isEmpty() && !inDocument && !afterOperator;
  }

  /** Reads the sign at an index, and gives its length. */
  private int read(String line, int at) {
    Nesting in = nesting();
    char c = line.charAt(at);
    if (in == Nesting.COMMANDS) {
      if (c == '#' && (at == 0 || " \t;&|(".indexOf(line.charAt(at - 1)) >= 0)) {
        return line.length() - at;
      }
      if (c != ' ' && c != '\t') {
        afterOperator = c == '|' || (at > 0 && line.startsWith("&&", at - 1));
      }
    }
    if (c == '\\' && in != Nesting.SINGLE_QUOTES) {
      afterBackslash = at + 1 == line.length();
      return line.startsWith(" #", at + 1) ? 3 : 2;
    }
    if (c == in.closer) {
      open.poll();
      return 1;
    }
    return switch (in) {
      case SINGLE_QUOTES, DOLLAR_QUOTES, BACKQUOTES -> 1;
      case DOUBLE_QUOTES -> expansion(line, at);
      case COMMANDS -> line.startsWith("<<", at) ? hereDocument(line, at) : unquoted(line, at);
      case ARITHMETIC, PARAMETER -> unquoted(line, at);
    };
  }

  private int unquoted(String line, int at) {
    return switch (line.charAt(at)) {
      case '\'' -> enter(Nesting.SINGLE_QUOTES, 1);
      case '"' -> enter(Nesting.DOUBLE_QUOTES, 1);
      case '(' -> nesting() == Nesting.PARAMETER ? 1 : parenthesis(line, at);
      default -> line.startsWith("$'", at) ? enter(Nesting.DOLLAR_QUOTES, 2) : expansion(line, at);
    };
  }

  /** Reads what opens between double quotes too. */
  private int expansion(String line, int at) {
    if (line.startsWith("$(", at)) {
      return 1 + parenthesis(line, at + 1);
    }
    if (line.startsWith("${", at)) {
      return enter(Nesting.PARAMETER, 2);
    }
    if (line.startsWith("$$", at)) {
      return 2;
    }
    return line.charAt(at) == '`' ? enter(Nesting.BACKQUOTES, 1) : 1;
  }

  private int parenthesis(String line, int at) {
    boolean arithmetic = line.startsWith("((", at) || nesting() == Nesting.ARITHMETIC;
    return enter(arithmetic ? Nesting.ARITHMETIC : Nesting.COMMANDS, 1);
  }

  private int hereDocument(String line, int at) {
    Matcher document = HERE_DOCUMENT.matcher(line).region(at, line.length());
    if (!document.lookingAt()) {
      return line.startsWith("<<<", at) ? 3 : 2;
    }
    delimiters.add(document.group(1).replaceAll("['\"\\\\]", ""));
    return document.end() - at;
  }

  private int enter(Nesting nesting, int length) {
    open.push(nesting);
    return length;
  }

  private Nesting nesting() {
    return open.isEmpty() ? Nesting.COMMANDS : open.element();
  }
}
