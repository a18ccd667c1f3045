package dev.hqlbook.format.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Escapes text so that CommonMark, with GitHub's extensions, renders it as it is. A character that
 * cannot be markup where it stands is left alone, so that {@code snake_case} stays readable.
 */
final class MarkdownEscapes {
  private static final Pattern ENTITY = Pattern.compile("&#?\\w+;");
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

  /** The start of a quote, heading, bullet, task, rule, or a heading's or table's underline. */
  private static final Pattern BLOCK =
      Pattern.compile(
          "^(?=>|(#{1,6}|[-+]|\\[[ xX]])([ \t]|$)|[-=:|][-=:| \t]*$)",
          Pattern.MULTILINE | Pattern.UNIX_LINES);

  private static final Pattern NUMBERED =
      Pattern.compile("^[0-9]{1,9}(?=[.)]([ \t]|$))", Pattern.MULTILINE | Pattern.UNIX_LINES);

  private MarkdownEscapes() {}

  /** The text of a list item. Later lines are indented, so that they stay in the item. */
  static String item(String text) {
    boolean oneLine = text.indexOf('\n') < 0 && text.indexOf('\r') < 0;
    if (oneLine && !mayStartBlock(text)) {
      return inline(text);
    }
    String lines = "\n" + LINE_BREAK.matcher(inline(text)).replaceAll("\n");
    lines = BLOCK.matcher(lines).replaceAll("\\\\");
    lines = NUMBERED.matcher(lines).replaceAll("$0\\\\");
    // Leading white space could start a code block, or hide one of the starts above.
    lines = lines.replace("\n ", "\n&#32;").replace("\n\t", "\n&#9;");
    return lines.substring(1).replace("\n", "\n  ");
  }

  /** The text of a table cell, which a bar or a line break would end. */
  static String cell(String text) {
    return LINE_BREAK.matcher(inline(text).replace("|", "\\|")).replaceAll("<br>");
  }

  /** A cheap test that spares most lines the patterns. */
  private static boolean mayStartBlock(String line) {
    int digits = 0;
    while (Character.isDigit(at(line, digits))) {
      digits++;
    }
    return (digits > 0 ? ".)" : ">#-+[=:| \t").indexOf(at(line, digits)) >= 0;
  }

  private static String inline(String text) {
    StringBuilder escaped = null;
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      String escape = escapeAt(text, i);
      if (escape != null) {
        escaped = escaped != null ? escaped : new StringBuilder();
        escaped.append(text, copied, i).append(escape);
        copied = i + 1;
      }
    }
    return escaped == null ? text : escaped.append(text, copied, text.length()).toString();
  }

  /** What replaces a character that could be inline markup where it stands, or null. */
  private static @Nullable String escapeAt(String text, int i) {
    return switch (text.charAt(i)) {
      case '\\', '`', '*', '~' -> "\\" + text.charAt(i);
      case '_' -> isWordAt(text, i - 1) && isWordAt(text, i + 1) ? null : "\\_";
      case '[' -> at(text, i + 1) == '^' ? "\\[" : null;
      case ']' -> "([:".indexOf(at(text, i + 1)) >= 0 ? "\\]" : null;
      case '<' -> at(text, i + 1) == ' ' ? null : "&lt;";
      case '&' -> ENTITY.matcher(text).region(i, text.length()).lookingAt() ? "&amp;" : null;
      default -> null;
    };
  }

  private static boolean isWordAt(String text, int i) {
    return Character.isLetterOrDigit(at(text, i));
  }

  /** The character at an index, or a space outside the text. */
  private static char at(String text, int i) {
    return i >= 0 && i < text.length() ? text.charAt(i) : ' ';
  }
}
