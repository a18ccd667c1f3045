package dev.hqlbook.format;

import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;

/** Read as one string; written as a bulleted list, or a map as a table. */
final class Markdown extends PlainText {
  Markdown() {
    super("Markdown", true);
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    if (value instanceof Elements elements) {
      return putLines(elements.toList(), out);
    }
    if (value instanceof Mapping map) {
      out.put("| key | value |\n| --- | --- |");
      map.forEach((key, item) -> out.put("\n| " + cell(key) + " | " + cell(item) + " |"));
    } else {
      out.put(Printer.bare(value));
    }
    return true;
  }

  /** Later lines are indented, so that they stay in their item. */
  @Override
  String piece(Value value) {
    return "- " + Printer.bare(value).replace("\n", "\n  ");
  }

  /** A bar would end the cell, and a line break the row. */
  private static String cell(Value value) {
    String text = Printer.bare(value).replace("|", "\\|");
    return text.replace("\r\n", "<br>").replace("\n", "<br>").replace("\r", "<br>");
  }
}
