package dev.hqlbook.format.text;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;

/**
 * The {@code Markdown} format of {@code book/io/formats-text.md}. It reads one string, and writes a
 * collection as a bulleted list, and a map or a {@code Table} as a table.
 */
public final class MarkdownFormat extends TextFormat {
  public MarkdownFormat() {
    super("Markdown", true);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    if (value instanceof Elements table && !table.columns().isEmpty()) {
      new AlignedTable(table, MarkdownEscapes::cell).putWithBars(out);
      return true;
    }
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

  @Override
  String piece(Value value) {
    return "- " + MarkdownEscapes.item(Printer.bare(value));
  }

  private static String cell(Value value) {
    return MarkdownEscapes.cell(Printer.bare(value));
  }
}
