package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a CSV text. It checks the first rows for signs that the header is a title or
 * has another separator, and decodes the rest without those checks. See {@code
 * book/io/saved-files.md}.
 */
final class CsvCheckedReader implements Cursor {
  private final FormatInput input;
  private final boolean mayReadAhead;
  private final Utf8Input text;
  private final Watched first;

  /** Rows that were read for a part, and are not committed. */
  private final Deque<Value> checked = new ArrayDeque<>();

  private @Nullable Cursor rest;

  CsvCheckedReader(CsvFormat format, FormatInput input) {
    this.input = input;
    this.mayReadAhead = input.isAtHand();
    this.text = input.text(Utf8Input.LineEnds.LF_OR_CR);
    this.first = new Watched(CsvHeader.read(format, text));
    if (format.hasHeader()) {
      input.foundColumns(first.header.names());
    }
  }

  @Override
  public @Nullable Value next() {
    if (!checked.isEmpty()) {
      return checked.remove();
    }
    return first.near ? first.next() : rest().next();
  }

  /** The first part is the rows that are checked, which are read here. */
  @Override
  public @Nullable Part nextPart() {
    if (!first.near) {
      return rest().nextPart();
    }
    while (first.near) {
      Value row = first.next();
      if (row == null) {
        return null;
      }
      checked.add(row);
    }
    List<Value> rows = List.copyOf(checked);
    return new Part() {
      @Override
      public Cursor open() {
        return Cursor.over(rows.iterator());
      }

      @Override
      public void commit() {
        checked.clear();
      }
    };
  }

  @Override
  public long line() {
    return rest == null ? first.line() : rest.line();
  }

  private Cursor rest() {
    if (rest == null) {
      text.seek(first.rows.end());
      rest =
          ParallelDecoding.decode(
              input, text, CsvRecordReader.codec(first.header, input.onlyKeys()));
    }
    return rest;
  }

  @Override
  public void close() {
    if (rest != null) {
      rest.close();
    }
  }

  private final class Watched extends CsvRecordReader {
    private final CsvFormat format;
    private boolean near = true;
    private boolean separatorIsSure;
    private boolean usesUnnamed;

    /** The other separators in the last row, if that was a lone cell. */
    private String lastSeparators = "";

    /** Where the header seems to be, if this row is too wide for the present one. */
    private CsvHeaderSearch.@Nullable Table likely;

    Watched(CsvHeader header) {
      super(header, text, null);
      this.format = header.dialect().format();
      this.separatorIsSure =
          header.separators().length() < 2 && !(format.doubtsTabs() && header.width() == 1);
      rows.hold(header.start());
    }

    @Override
    void inspect() {
      likely = null;
      if (!isWatched()) {
        return;
      }
      String separators = otherSeparators();
      // One lone cell with another separator is just text. Two such rows are a header and its row.
      boolean splitsOtherwise = lastSeparators.chars().anyMatch(c -> separators.indexOf(c) >= 0);
      lastSeparators = rows.count() == 1 ? separators : "";
      if (splitsOtherwise || hasSurplus()) {
        likely = survey().tableBy(lastWatchedLine(), header.named());
        if (likely != null && (header.named() == 1 || isSplitOtherwise(likely))) {
          throw title(likely);
        }
      } else if (!usesUnnamed
          && !format.statesDelimiter()
          && rows.filled() > header.firstUnnamed()) {
        // Either a column has no name, or a spreadsheet has padded a title of several cells.
        usesUnnamed = true;
        CsvHeaderSearch.Table below = survey().tableBy(rows.line(), header.firstUnnamed());
        if (below != null && below.overNumbers()) {
          throw title(below);
        }
      }
    }

    @Override
    void inspectBroken(Failure failure) {
      if (rows.isAtFault(failure) && isWatched()) {
        CsvHeaderSearch.Table table = survey().tableBy(lastWatchedLine(), header.named());
        if (table != null && isSplitOtherwise(table)) {
          throw title(table);
        }
      }
    }

    @Override
    String surplusHelp() {
      if (near && survey().lacksOneName()) {
        CsvFormat byPosition = format.withSkip(header.line()).withHeader(false);
        return "every row has one cell more: read the columns by position with `"
            + byPosition.show()
            + "`";
      }
      return likely == null
          ? super.surplusHelp()
          : (super.surplusHelp() + "; if line " + likely.line() + " is the header, start at it")
              + (" with `" + likely.format().show() + "`");
    }

    /**
     * Whether the row is within the checked lines below a header. The first call also checks the
     * separator.
     */
    private boolean isWatched() {
      if (!separatorIsSure) {
        separatorIsSure = true;
        if (format.guessesDelimiter()) {
          requireOneSeparator();
        } else {
          requireTabs();
        }
      }
      near = near && rows.line() <= lastWatchedLine();
      return near && format.hasHeader();
    }

    private long lastWatchedLine() {
      return header.line() + HeaderNames.WATCHED_ROWS;
    }

    private void requireOneSeparator() {
      CsvHeaderSearch survey = survey();
      List<String> separators = header.separators().chars().mapToObj(Character::toString).toList();
      long best = separators.stream().mapToLong(survey::fitOf).max().orElse(0);
      List<String> fitting =
          separators.stream().filter(each -> survey.fitOf(each) == best).toList();
      if (best == 0 || fitting.equals(List.of(header.dialect().delimiter()))) {
        return;
      }
      CsvHeaderSearch.Table below = survey.tableBy(lastWatchedLine(), header.named());
      if (format.hasHeader() && below != null && below.support() >= best) {
        throw title(below);
      }
      String ways =
          fitting.stream()
              .map(separator -> "`" + format.withDelimiter(separator).show() + "`")
              .collect(Collectors.joining(" or "));
      String row = format.hasHeader() ? "the header" : "the first row";
      throw text.malformed(
              fitting.size() == 1
                  ? row + " has more than one separator"
                  : "more than one separator fits the rows")
          .with(Note.HELP, "say which, such as " + ways)
          .with(Note.SOURCE, "line " + rows.line());
    }

    /** Fails if a TSV text has one column and another separator fits its rows. */
    private void requireTabs() {
      CsvHeaderSearch survey = survey();
      for (String separator : List.of(",", ";", "|")) {
        if (survey.fitOf(separator) > 0 && survey.tableBy(lastWatchedLine(), 1) == null) {
          CsvFormat stated = format.withDelimiter(separator);
          throw text.malformed(
                  "the header has no tab, but " + Printer.quoted(separator) + " fits the rows")
              .with(
                  Note.HELP,
                  "split there with `"
                      + stated.show()
                      + "`, or keep to tabs with `"
                      + format.withDelimiter("\t").show()
                      + "`")
              .with(Note.SOURCE, "line " + header.line());
        }
      }
    }

    /** The usual separators, other than the guessed one, in the row's unquoted cells. */
    private String otherSeparators() {
      StringBuilder found = new StringBuilder();
      for (char usual :
          format.guessesDelimiter() ? CsvFormat.USUAL_SEPARATORS.toCharArray() : new char[0]) {
        if (IntStream.range(0, rows.count())
            .anyMatch(i -> !rows.isQuoted(i) && rows.cell(i).indexOf(usual) >= 0)) {
          found.append(usual);
        }
      }
      return found.toString();
    }

    private boolean isSplitOtherwise(CsvHeaderSearch.Table table) {
      return !table.delimiter().equals(header.dialect().delimiter());
    }

    private Failure title(CsvHeaderSearch.Table table) {
      String delimiter = header.dialect().delimiter();
      // It stops at an empty cell, whose name is not the file's own.
      List<String> cells =
          header.names().subList(0, Math.min(header.named(), header.firstUnnamed()));
      String title = Printer.cut(Printer.quoted(String.join(header.dialect().separator(), cells)));
      String help = "start at the header with `" + table.format().show() + "`";
      if (isSplitOtherwise(table) && rows.filled() == 1) {
        String kept = delimiter.equals(",") ? "commas" : Printer.quoted(delimiter);
        help += ", or keep to " + kept + " with `" + format.withDelimiter(delimiter).show() + "`";
      } else if (usesUnnamed && !isSplitOtherwise(table) && !hasSurplus()) {
        help += ", or keep this one with `" + format.withDelimiter(delimiter).show() + "`";
      }
      return text.malformed(HeaderNames.looksLikeTitle(title))
          .with(Note.SOURCE, "line " + table.line())
          .with(Note.HELP, help);
    }

    private CsvHeaderSearch survey() {
      return new CsvHeaderSearch(header, text, mayReadAhead);
    }
  }
}
