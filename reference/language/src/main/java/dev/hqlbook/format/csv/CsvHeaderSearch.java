package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.text.Notation;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses the top of a CSV text with other separators and header lines, when its header looks wrong.
 * The result chooses a failure and its hint, and never changes how the text is read. See {@code
 * book/io/saved-files.md}.
 */
final class CsvHeaderSearch {
  private static final int BYTES_AHEAD = 1 << 16;
  private static final int MOST_ROWS = 60;

  /**
   * A header further down.
   *
   * @param format reads from there
   * @param support how many more of the later rows fit it than are wider
   * @param overNumbers whether it is all words, and one of them heads a column of numbers
   */
  record Table(long line, String delimiter, CsvFormat format, int support, boolean overNumbers) {}

  /**
   * A row under some separator.
   *
   * @param line in the whole text
   * @param start in the sample
   * @param numbers the cells that are numbers, as names seldom are
   * @param gaps whether a cell is empty before the last that is not
   */
  private record Shape(long line, int start, int count, int filled, BitSet numbers, boolean gaps) {}

  private final CsvHeader header;
  private final CsvFormat format;
  private final byte[] sample;

  /**
   * Takes the lines from the header to some way past the text's position, which stays.
   *
   * @param mayReadAhead false if reading might wait, so that only what has come is taken
   */
  CsvHeaderSearch(CsvHeader header, Utf8Input text, boolean mayReadAhead) {
    this.header = header;
    this.format = header.dialect().format();
    long position = text.position();
    long wanted = position + BYTES_AHEAD;
    text.skipBuffered();
    boolean more = true;
    while (mayReadAhead && more && text.position() < wanted) {
      more = text.skipSome();
    }
    boolean held = text.keptFrom() <= header.start();
    byte[] bytes =
        held ? text.bytes(header.start(), Math.min(wanted, text.position())) : new byte[0];
    text.seek(position);
    int length = bytes.length;
    while (more && length > 0 && bytes[length - 1] != '\n' && bytes[length - 1] != '\r') {
      length--;
    }
    this.sample = Arrays.copyOf(bytes, length);
  }

  /** Whether there are rows of one cell more than the header, and no others, as R writes them. */
  boolean lacksOneName() {
    List<Shape> rows = shapes(header.dialect().delimiter());
    return rows.size() > 2
        && rows.stream().skip(1).allMatch(row -> row.count == header.width() + 1)
        && !rows.get(1).numbers.isEmpty();
  }

  /** How many rows are as wide as the first, when that is split at this separator. */
  long fitOf(String separator) {
    List<Shape> rows = shapes(separator);
    if (rows.isEmpty() || (format.hasHeader() ? rows.get(0).filled : rows.get(0).count) < 2) {
      return 0;
    }
    // With no header the first row counts, if there is no other to go by.
    int first = format.hasHeader() || rows.size() > 1 ? 1 : 0;
    return rows.stream().skip(first).filter(row -> row.count == rows.get(0).count).count();
  }

  /**
   * The row, below the header and not below this line, that most later rows fit; or null.
   *
   * @param columns under the present separator, it must have more than these
   */
  @Nullable Table tableBy(long lastLine, int columns) {
    String own = header.dialect().delimiter();
    // A row that fits the present header is no other header, whatever its cells hold.
    Set<Long> fitting =
        shapes(own).stream()
            .filter(row -> row.count > 1 && row.count == header.width())
            .map(Shape::line)
            .collect(Collectors.toSet());
    Table best = null;
    long most = Long.MIN_VALUE;
    for (String separator :
        format.guessesDelimiter() ? List.of(";", "\t", "|", ",") : List.of(own)) {
      List<Shape> rows = shapes(separator);
      for (int i = 0; i < rows.size() && rows.get(i).line <= lastLine; i++) {
        Shape row = rows.get(i);
        int narrowest = separator.equals(own) ? columns + 1 : 2;
        if (row.line > header.line()
            && row.filled >= narrowest
            && (separator.equals(own) || !fitting.contains(row.line))
            && (header.named() == 1 || !row.numbers.get(0))
            && !isComment(rows, i)) {
          List<Shape> later = rows.subList(i + 1, rows.size());
          int support = supportOf(row, later);
          boolean alone = rows.size() == 2 && separator.equals(own);
          // Lone cells may be a footer, so they weigh less than rows that fit.
          long rank = 2L * support - later.stream().filter(below -> below.count < 2).count();
          if (rank > most && (support > 0 || alone)) {
            most = rank;
            best =
                new Table(
                    row.line,
                    separator,
                    formatFrom(row, separator),
                    support,
                    isOverNumbers(row, later));
          }
        }
      }
    }
    return best;
  }

  /** Whether a row starts with {@code #}, and the first row below such rows looks like a header. */
  private boolean isComment(List<Shape> rows, int index) {
    int next = index;
    while (next < rows.size() && sample[rows.get(next).start] == '#') {
      next++;
    }
    return next > index
        && next < rows.size()
        && isOverNumbers(rows.get(next), rows.subList(next + 1, rows.size()));
  }

  /** How many more of the later rows are as wide as this one than are wider. */
  private static int supportOf(Shape header, List<Shape> later) {
    int support = 0;
    for (Shape row : later) {
      support += row.filled > header.filled ? -1 : row.count >= header.filled ? 1 : 0;
    }
    return support;
  }

  private static boolean isOverNumbers(Shape header, List<Shape> later) {
    BitSet always = new BitSet();
    always.set(0, later.isEmpty() || header.gaps || !header.numbers.isEmpty() ? 0 : header.filled);
    later.forEach(row -> always.and(row.numbers));
    return !always.isEmpty();
  }

  /**
   * The format that starts at this row. It states the separator only if that would not be detected.
   */
  private CsvFormat formatFrom(Shape row, String separator) {
    CsvFormat skipping = format.withSkip(row.line - 1);
    boolean shown =
        CsvRowScan.at(textFrom(row.start), CsvFormat.USUAL_SEPARATORS, true)
            .separators()
            .equals(separator);
    return shown || !format.guessesDelimiter() ? skipping : skipping.withDelimiter(separator);
  }

  /** The sample's rows under this separator. A malformed line gets a width of 0. */
  private List<Shape> shapes(String separator) {
    Utf8Input text = textFrom(0);
    boolean spaced =
        separator.length() == 1
            && CsvFormat.USUAL_SEPARATORS.contains(separator)
            && !separator.isBlank();
    CsvRowParser rows =
        new CsvRowParser(
            text, new CsvDialect(format, separator, spaced, header.dialect().lineEnd()), 0, 0);
    List<Shape> shapes = new ArrayList<>();
    while (shapes.size() < MOST_ROWS) {
      try {
        if (!rows.advance()) {
          break;
        }
        BitSet numbers = new BitSet();
        for (int i = 0; i < rows.count(); i++) {
          numbers.set(i, new StringValue(rows.cell(i), Notation.SEMICOLONS).number() != null);
        }
        shapes.add(shapeOf(rows, rows.count(), rows.filled(), numbers));
      } catch (Failure failure) {
        shapes.add(shapeOf(rows, 0, 0, new BitSet()));
        rows.skipBroken(failure);
      }
    }
    return shapes;
  }

  private Shape shapeOf(CsvRowParser rows, int count, int filled, BitSet numbers) {
    boolean gaps = IntStream.range(0, filled).anyMatch(i -> rows.cell(i).isEmpty());
    return new Shape(
        header.line() + rows.line() - 1, (int) rows.start(), count, filled, numbers, gaps);
  }

  private Utf8Input textFrom(int start) {
    return FormatInput.of("", new ByteArrayInputStream(sample, start, sample.length - start))
        .recovering(failure -> {})
        .text(Utf8Input.LineEnds.LF_OR_CR);
  }
}
