package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.text.Notation;
import java.util.HashMap;
import java.util.Map;

/**
 * The optional quoting and the decimal marks of an existing CSV text, which new cells imitate. See
 * {@code book/io/rewriting.md}.
 */
final class CsvStyle {
  /** How many rows are sampled. */
  private static final int ROWS = 1000;

  private final CsvDialect dialect;

  // By column: whether every cell is quoted that need not be, and whether numbers have a comma.
  private final Map<String, Boolean> quoted = new HashMap<>();
  private final Map<String, Boolean> commas = new HashMap<>();

  private boolean quotesNames;
  private boolean quotesEmpty;
  private boolean quotesSome;
  private boolean leavesSome;
  private boolean anyComma;

  /** The plain style: quotes only where they are needed. */
  CsvStyle(CsvDialect dialect) {
    this.dialect = dialect;
  }

  /** The style of a text, whose header has just been read. */
  static CsvStyle of(CsvHeader header, Utf8Input text) {
    CsvStyle style = new CsvStyle(header.dialect());
    text.seek(header.start());
    CsvRowParser rows = header.rows(text);
    try {
      if (!header.names().isEmpty() && rows.advance()) {
        style.learnNames(rows, header.named());
      }
      for (int seen = 0; seen < ROWS && rows.advance(); seen++) {
        int named = header.names().size();
        for (int i = 0; i < rows.count(); i++) {
          style.learn(i < named ? header.names().get(i) : HeaderNames.unnamed(i), rows, i);
        }
      }
    } catch (Failure failure) {
      // The rows before a bad one have shown enough.
      if (!rows.isAtFault(failure)) {
        throw failure;
      }
    }
    return style;
  }

  CsvDialect dialect() {
    return dialect;
  }

  /** The same habits, in another dialect. */
  CsvStyle in(CsvDialect other) {
    CsvStyle style = new CsvStyle(other);
    if (other.hasQuotes()) {
      style.quoted.putAll(quoted);
      style.quotesNames = quotesNames;
      style.quotesEmpty = quotesEmpty;
      style.quotesSome = quotesSome;
      style.leavesSome = leavesSome;
    }
    if (other.notation() == Notation.SEMICOLONS) {
      style.commas.putAll(commas);
      style.anyComma = anyComma;
    }
    return style;
  }

  boolean quotesNames() {
    return quotesNames;
  }

  boolean quotesEmpty() {
    return quotesEmpty;
  }

  /**
   * Whether a column's cells are always quoted. One with no sample is if all sampled columns are.
   */
  boolean quotes(String column) {
    return quoted.getOrDefault(column, !leavesSome && (quotesSome || quotesNames));
  }

  boolean hasDecimalComma(String column) {
    return dialect.notation() == Notation.COMMA || commas.getOrDefault(column, anyComma);
  }

  private void learnNames(CsvRowParser row, int named) {
    boolean needless = false;
    boolean all = true;
    for (int i = 0; i < named; i++) {
      needless |= isPlain(row.cell(i));
      all &= row.isQuoted(i) || row.cell(i).isEmpty();
    }
    quotesNames = needless && all;
  }

  private void learn(String column, CsvRowParser row, int index) {
    String cell = row.cell(index);
    boolean inQuotes = row.isQuoted(index);
    if (cell.isEmpty()) {
      quotesEmpty |= inQuotes && index > 0;
    } else if (!inQuotes || isPlain(cell)) {
      quoted.merge(column, inQuotes, Boolean::logicalAnd);
      quotesSome |= inQuotes;
      leavesSome |= !inQuotes;
    }
    int comma = cell.lastIndexOf(',');
    int point = cell.lastIndexOf('.');
    if (dialect.notation() == Notation.SEMICOLONS
        && comma != point
        && new StringValue(cell, Notation.SEMICOLONS).number() != null) {
      commas.putIfAbsent(column, comma > point);
      anyComma |= comma > point;
    }
  }

  /** Whether no writer would need quotes for it. */
  private boolean isPlain(String cell) {
    return !cell.isEmpty()
        && cell.strip().equals(cell)
        && !cell.contains(dialect.delimiter())
        && cell.chars()
            .noneMatch(c -> c < ' ' || c == '"' || CsvFormat.USUAL_SEPARATORS.indexOf(c) >= 0);
  }
}
