package dev.hqlbook.format;

import java.util.regex.Pattern;

/**
 * Escapes text so that CommonMark, with GitHub's extensions, renders it as it is. A character that
 * cannot be markup where it stands is left alone, so that {@code snake_case} stays readable.
 */
final class MarkdownEscapes {
  /** Emphasis, code, strikethrough, a footnote, and the bracket before a link's destination. */
  private static final Pattern INLINE =
      Pattern.compile("[\\\\`*~]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|\\[(?=\\^)|](?=[(\\[:])");

  private static final Pattern ENTITY = Pattern.compile("&(?=#?\\w+;)");
  private static final Pattern TAG = Pattern.compile("<(?=\\S)");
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

  private static String inline(String text) {
    String escaped = ENTITY.matcher(text).replaceAll("&amp;");
    escaped = TAG.matcher(escaped).replaceAll("&lt;");
    return INLINE.matcher(escaped).replaceAll("\\\\$0");
  }
}
