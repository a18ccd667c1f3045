package dev.hqlbook.conformance.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a command for a real shell ends in a transcript ({@code book/harness/shell.md}). */
public final class ShellScript {
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("(?<!<)<<-?\\h*+['\"\\\\]?([A-Za-z_][\\w-]*+)");

  private ShellScript() {}

  /** Whether a line directly under a command continues it, by the shell's second prompt. */
  public static boolean isPrompted(String line) {
    return (line.startsWith("> ") || line.equals(">")) && !line.endsWith(" (esc)");
  }

  /**
   * The lines, from the first, that make up one command: all those with the prompt {@code > }, or
   * else those that an open quote, a final operator or a here-document asks for.
   */
  public static List<String> commandLines(List<String> lines) {
    List<String> command = new ArrayList<>(lines.subList(0, 1));
    lines.stream()
        .skip(1)
        .takeWhile(ShellScript::isPrompted)
        .forEach(line -> command.add(line.substring(Math.min(2, line.length()))));
    if (command.size() > 1) {
      return command;
    }
    int end = 0;
    do {
      end += ShellWords.commandLines(lines.subList(end, lines.size())).size();
    } while (end < lines.size() && lines.get(end - 1).stripTrailing().endsWith("&&"));
    Matcher document = HERE_DOCUMENT.matcher(String.join("\n", lines.subList(0, end)));
    while (document.find()) {
      List<String> rest = lines.stream().skip(end).map(String::strip).toList();
      end += rest.indexOf(document.group(1)) + 1;
    }
    return lines.subList(0, end);
  }
}
