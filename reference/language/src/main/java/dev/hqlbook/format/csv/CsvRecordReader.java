package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.bytes.Swar;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.ColumnMatch;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.Provenance;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows below a CSV header as records, and reports bad rows. See {@code
 * book/io/formats-csv.md}.
 */
class CsvRecordReader implements Cursor {
  final CsvHeader header;
  final CsvRowParser rows;
  private final Provenance origin;
  private final boolean pads;

  /** The keys of the last row, its width, its cells that are kept, and their places in it. */
  private Keys keys = DataRecord.EMPTY.keys();

  private int width = -1;
  private int[] columns = {};
  private int[] places = {};

  /** The columns that are looked at, or null for all. */
  private final @Nullable BitSet wanted;

  /** Whether a broken row ran past its first line, and no full row has come since. */
  private boolean afterBrokenLines;

  CsvRecordReader(CsvHeader header, Utf8Input text, @Nullable BitSet wanted) {
    this.wanted = wanted;
    this.header = header;
    this.rows = header.rows(text);
    this.origin = header.dialect().cellOrigin();
    this.pads = header.dialect().format().pads();
    if (wanted != null) {
      rows.buildOnly(wanted);
    }
  }

  static ParallelDecoding.Codec codec(CsvHeader header, @Nullable Set<String> onlyKeys) {
    BitSet wanted =
        onlyKeys == null || header.names().isEmpty()
            ? null
            : ColumnMatch.candidatesFor(onlyKeys, header.names());
    return new ParallelDecoding.Codec() {
      @Override
      public ParallelDecoding.Decoder newDecoder() {
        return new ParallelDecoding.Decoder() {
          private @Nullable CsvRecordReader latest;

          @Override
          public Cursor open(Utf8Input text) {
            latest = new CsvRecordReader(header, text, wanted);
            return latest;
          }

          @Override
          public boolean reliedOnEnd() {
            return latest != null && latest.rows.hadUnclosedQuote();
          }
        };
      }

      /** A line break after an even number of quotes is likely to be outside them. */
      @Override
      public int cut(byte[] bytes, int length) {
        int odd = Swar.count(bytes, length, '"') & 1;
        int at = length;
        while (at > 0 && (odd == 1 || bytes[at - 1] != '\n')) {
          odd ^= bytes[--at] == '"' ? 1 : 0;
        }
        return at;
      }
    };
  }

  @Override
  public final @Nullable DataRecord next() {
    while (true) {
      try {
        if (!rows.advance()) {
          return null;
        }
      } catch (Failure failure) {
        inspectBroken(failure);
        afterBrokenLines |= rows.skipBroken(failure);
        continue;
      }
      if (afterBrokenLines && rows.count() < header.fewestCells()) {
        rows.skipRefused(rows.malformed("a short row may be the rest of the bad row above it"));
        continue;
      }
      afterBrokenLines = false;
      inspect();
      if (!hasSurplus()) {
        return record();
      }
      rows.skipRefused(surplus(surplusHelp()));
    }
  }

  @Override
  public final long line() {
    return rows.line();
  }

  /** Called for each row before its width is checked. A subclass may fail the whole read here. */
  void inspect() {}

  /** As {@link #inspect}, of a row that could not be read. */
  void inspectBroken(Failure failure) {}

  String surplusHelp() {
    return "quote a cell that holds the separator";
  }

  final boolean hasSurplus() {
    return rows.filled() > header.names().size() && !header.names().isEmpty();
  }

  private Failure surplus(String help) {
    return rows.malformed(
            "a row has " + rows.filled() + " cells, but the header names " + header.named())
        .with(Note.HELP, help);
  }

  private DataRecord record() {
    int count = rows.count();
    if (count > header.named() && !header.names().isEmpty()) {
      count = Math.max(header.named(), rows.filled());
    }
    int padded = pads ? Math.max(count, header.named()) : count;
    if (padded != width) {
      arrange(padded);
    }
    Value[] cells = new Value[columns.length];
    for (int i = 0; i < cells.length; i++) {
      cells[places[i]] =
          columns[i] < count ? new StringValue(rows.cell(columns[i]), origin) : Empty.NULL;
    }
    return new DataRecord(keys, cells);
  }

  /** Columns with no header keep their order, or {@code cols10} would come before {@code cols2}. */
  private void arrange(int count) {
    boolean named = !header.names().isEmpty();
    width = count;
    columns = new int[wanted == null ? count : wanted.get(0, count).cardinality()];
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (wanted == null || wanted.get(i)) {
        columns[names.size()] = i;
        names.add(named ? header.names().get(i) : HeaderNames.unnamed(i));
      }
    }
    keys = named ? Keys.sorted(names) : Keys.fixed(names);
    places = new int[columns.length];
    for (int i = 0; i < places.length; i++) {
      places[i] = keys.indexOf(names.get(i));
    }
  }
}
