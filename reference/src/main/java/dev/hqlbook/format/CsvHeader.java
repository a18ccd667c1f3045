package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Printer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The top of a CSV text.
 *
 * @param format the options that it was read with
 * @param names the columns in the file's order; none if the text has no header, or no row at all
 * @param returnEndsRow whether the first line ends in a lone CR, so that the others may
 * @param line the line that the header starts on
 */
record CsvHeader(
    Csv format, String delimiter, List<String> names, boolean returnEndsRow, long line) {
  /** Reads up to the first row of data, and not a byte of that. */
  static CsvHeader read(Csv format, Utf8Input text) {
    long skipped = 0;
    while (skipped < format.skip() && text.nextLine()) {
      skipped++;
    }
    boolean returnEndsRow = text.nextLine() && text.byteAt(text.position() - 1) == '\r';
    text.unread();
    String delimiter = findDelimiter(format, text);
    CsvRows rows = new CsvRows(text, new LineByLine(text), delimiter, true);
    boolean named = format.hasHeader() && rows.advance();
    List<String> names = named ? namesIn(rows) : List.of();
    return new CsvHeader(format, delimiter, names, returnEndsRow, rows.line());
  }

  private static String findDelimiter(Csv format, Utf8Input text) {
    String delimiter = format.delimiter();
    while (format.guessesDelimiter() && text.nextLine()) {
      String line = text.lineText();
      // Excel obeys a first line such as `sep=;`, so programs that export for it write one.
      if (line.length() == 5 && line.startsWith("sep=") && !line.endsWith("\"")) {
        return line.substring(4);
      }
      if (!line.isBlank()) {
        text.unread();
        String found = separatorsIn(line);
        return found.length() == 1 ? found : delimiter;
      }
    }
    return delimiter;
  }

  /** The distinct usual separators that a line has outside quotes. */
  static String separatorsIn(String line) {
    StringBuilder found = new StringBuilder();
    boolean quoted = false;
    boolean mayOpen = true;
    for (int i = 0; i < line.length(); i++) {
      char unit = line.charAt(i);
      boolean quote = unit == '"' && (quoted || mayOpen);
      quoted ^= quote;
      boolean separates = !quoted && (unit == ',' || Csv.GUESSED.indexOf(unit) >= 0);
      if (separates && found.indexOf(String.valueOf(unit)) < 0) {
        found.append(unit);
      }
      mayOpen = quote || separates;
    }
    return found.toString();
  }

  /** Empty cells at the end are a spreadsheet's padding, not columns. */
  private static List<String> namesIn(CsvRows row) {
    List<String> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < row.filled(); i++) {
      // With its spaces, a name in `a, b` would match no key in a program, and say nothing of it.
      String name = row.isQuoted(i) ? row.cell(i) : row.cell(i).strip();
      if (name.indexOf('\0') >= 0 && !row.isQuoted(i)) {
        throw row.malformed("the header holds a zero byte, so this is not UTF-8 text")
            .with(Note.HELP, "name its encoding, such as `file(p, encoding = \"utf-16le\")`");
      }
      if (!seen.add(name)) {
        throw repeated(row, name);
      }
      names.add(name);
    }
    return names;
  }

  private static Failure repeated(CsvRows row, String name) {
    String what =
        name.isEmpty()
            ? "more than one column has no name"
            : "the header names the column " + Printer.cut(Printer.quoted(name)) + " twice";
    String options = "Csv(skip = " + row.line() + ", header = false)";
    return row.malformed(what)
        .with(Note.HELP, "read the columns by position with `" + options + "`");
  }

  /**
   * Gives no more than a line per read, so that a parser's buffer takes nothing of the next row.
   */
  private static final class LineByLine extends ArrayInputStream {
    private final Utf8Input text;
    private long next;

    LineByLine(Utf8Input text) {
      this.text = text;
      this.next = text.position();
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (next == text.position() && !text.nextLine()) {
        return -1;
      }
      int count = (int) Math.min(length, text.position() - next);
      text.copy(next, into, offset, count);
      next += count;
      return count;
    }
  }
}
