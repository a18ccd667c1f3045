package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.utf8.Utf8Input;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The dialect and column names of a CSV text, detected from its first rows. See {@code
 * book/io/saved-files.md}.
 *
 * @param names a distinct name for each column, in the file's order; none if there is no header
 * @param named how many columns there are up to the last with a name of its own. The others are a
 *     spreadsheet's padding, until a row has something there
 * @param firstUnnamed the first column, other than an index at the left, that has no name
 * @param width the number of cells in the first row, be it a header or not
 * @param separators the usual separators in the first row, if the delimiter was guessed from them
 * @param start where the first row starts
 * @param line the line that it starts on
 */
record CsvHeader(
    CsvDialect dialect,
    List<String> names,
    int named,
    int firstUnnamed,
    int width,
    String separators,
    long start,
    long line) {
  /** Excel obeys a first line such as {@code sep=;}, so programs that export for it write one. */
  static final String SEP = "sep=";

  /** Moves to the first row of data. The text keeps all from {@link #start} on. */
  static CsvHeader read(CsvFormat format, Utf8Input text) {
    long skipped = 0;
    while (skipped < format.skip() && text.nextLine()) {
      skipped++;
    }
    String delimiter = format.delimiter();
    String candidates =
        format.guessesDelimiter() ? CsvFormat.USUAL_SEPARATORS : candidateOf(delimiter);
    boolean hasQuotes = CsvDialect.of(format).hasQuotes();
    long start;
    CsvRowScan first;
    do {
      start = text.position();
      text.keepFrom(start);
      first = CsvRowScan.at(text, candidates, hasQuotes);
    } while (first.blank() && !first.lineEnd().isEmpty() && !delimiter.isBlank());

    String separators = format.guessesDelimiter() ? first.separators() : "";
    String declared = declaredIn(text, start, text.position() - first.lineEnd().length());
    CsvRowScan header = first;
    if (declared.equals(delimiter) || (format.guessesDelimiter() && !declared.isEmpty())) {
      delimiter = declared;
      separators = "";
      start = text.position();
      header = CsvRowScan.at(text, candidateOf(delimiter), hasQuotes);
    } else if (separators.length() == 1) {
      delimiter = separators;
    }
    while (format.hasHeader() && header.bare() && !header.lineEnd().isEmpty()) {
      header = CsvRowScan.at(text, candidateOf(delimiter), hasQuotes);
    }
    boolean spaced =
        format.hasHeader()
            && header.spaced()
            && !delimiter.isBlank()
            && header.separators().contains(delimiter);
    String lineEnd = first.lineEnd().isEmpty() ? "\n" : first.lineEnd();
    text.seek(start);
    return below(new CsvDialect(format, delimiter, spaced, lineEnd), separators, text);
  }

  /** See {@link CsvFormat#headerLength}. */
  static int lengthIn(CsvFormat format, byte[] start) {
    byte[] bytes = start.clone();
    int mark =
        new String(start, 0, Math.min(3, start.length), StandardCharsets.UTF_8).indexOf('\uFEFF')
                == 0
            ? 3
            : 0;
    // Letters do not move the header's end, so they need not be decoded.
    for (int i = mark;
        i < bytes.length && format.delimiter().chars().allMatch(c -> c < 0x80);
        i++) {
      bytes[i] = bytes[i] < 0 ? (byte) '?' : bytes[i];
    }
    try {
      Utf8Input text =
          FormatInput.of("", new ByteArrayInputStream(bytes)).text(Utf8Input.LineEnds.LF_OR_CR);
      CsvHeader header = read(format, text);
      int end = mark + (int) text.position();
      boolean ended = end == mark || bytes[end - 1] == '\n' || bytes[end - 1] == '\r';
      return header.width > 0 && ended ? end : -1;
    } catch (Failure cutOrMalformed) {
      return -1;
    }
  }

  /** The parser of the rows from the text's position on. */
  CsvRowParser rows(Utf8Input text) {
    return new CsvRowParser(text, dialect, fewestCells(), width);
  }

  /** The fewest cells that a full row has. */
  int fewestCells() {
    return names.isEmpty() ? width : named;
  }

  /** Whether a header of several cells names only its first, or none, as a title's row does. */
  static boolean isLone(List<String> spelt) {
    return spelt.size() > 1 && spelt.stream().skip(1).allMatch(String::isEmpty);
  }

  /**
   * The names in a header row, trimmed unless quoted, since a stray space would silently match no
   * key.
   */
  static List<String> speltIn(CsvRowParser row) {
    List<String> spelt = new ArrayList<>(row.count());
    for (int i = 0; i < row.count(); i++) {
      spelt.add(row.isQuoted(i) ? row.cell(i) : row.cell(i).strip());
      if (row.cell(i).indexOf('\0') >= 0 && !row.isQuoted(i)) {
        throw row.malformed("the header holds a zero byte, so this is not UTF-8 text")
            .with(Note.HELP, "name its encoding, such as `file(p, encoding = \"utf-16le\")`");
      }
    }
    return spelt;
  }

  private static CsvHeader below(CsvDialect dialect, String separators, Utf8Input text) {
    long top = text.position();
    CsvRowParser row = new CsvRowParser(text, dialect, 0, 0);
    if (!dialect.format().hasHeader()) {
      row.hold(top);
      int width = widthOf(row);
      text.seek(Math.max(top, text.keptFrom()));
      return new CsvHeader(
          dialect,
          List.of(),
          0,
          0,
          width,
          separators,
          text.position(),
          text.lineAt(text.position()));
    }
    while (row.advance()) {
      List<String> spelt = speltIn(row);
      int named = HeaderNames.named(spelt);
      if (spelt.size() == 1 || named > 1 || !spelt.get(0).isEmpty()) {
        // Beside a lone name nothing is a column, since that is how a spreadsheet saves a title.
        List<String> names = HeaderNames.distinct(named == 1 ? spelt.subList(0, 1) : spelt);
        text.seek(row.end());
        return new CsvHeader(
            dialect,
            names,
            named,
            HeaderNames.firstUnnamed(spelt),
            row.count(),
            separators,
            row.start(),
            row.line());
      }
    }
    return new CsvHeader(dialect, List.of(), 0, 0, 0, "", text.position(), 1);
  }

  /**
   * The number of cells in a first row of data, or 0 if it is malformed. That fault is reported
   * later, when the row is read as data.
   */
  private static int widthOf(CsvRowParser row) {
    try {
      return row.advance() ? row.count() : 0;
    } catch (Failure failure) {
      if (!row.isAtFault(failure)) {
        throw failure;
      }
      return 0;
    }
  }

  private static String candidateOf(String delimiter) {
    return delimiter.length() == 1 && delimiter.charAt(0) < 0x80 ? delimiter : "";
  }

  /** The separator that this line declares, or nothing. */
  private static String declaredIn(Utf8Input text, long start, long end) {
    long stop = Math.min(end, start + 2L * SEP.length());
    String line = new String(text.bytes(start, stop), StandardCharsets.UTF_8);
    boolean declares = line.length() == SEP.length() + 1 && line.startsWith(SEP);
    return declares && !line.endsWith("\"") ? line.substring(SEP.length()) : "";
  }
}
