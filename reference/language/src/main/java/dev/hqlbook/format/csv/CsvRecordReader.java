package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.Provenance;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows below a CSV header as records, and reports bad rows. See {@code
 * book/io/formats-csv.md}.
 */
class CsvRecordReader implements Cursor {
  final CsvHeader header;
  final CsvRowParser rows;
  private final Provenance origin;

  /** The keys of the last row, and the place among them of each of its cells. */
  private Keys keys = DataRecord.EMPTY.keys();

  private int[] places = {};

  /** Whether a broken row ran past its first line, and no full row has come since. */
  private boolean afterBrokenLines;

  CsvRecordReader(CsvHeader header, Utf8Input text) {
    this.header = header;
    this.rows = header.rows(text);
    this.origin = header.dialect().cellOrigin();
  }

  static ParallelDecoding.Codec codec(CsvHeader header) {
    return new ParallelDecoding.Codec() {
      @Override
      public ParallelDecoding.Decoder newDecoder() {
        return new ParallelDecoding.Decoder() {
          private @Nullable CsvRecordReader latest;

          @Override
          public Cursor open(Utf8Input text) {
            latest = new CsvRecordReader(header, text);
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
        int odd = 0;
        for (int i = 0; i < length; i++) {
          odd ^= (((bytes[i] & 0xFF) ^ '"') - 1) >>> 31;
        }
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
    int width = rows.count();
    if (width > header.named() && !header.names().isEmpty()) {
      width = Math.max(header.named(), rows.filled());
    }
    if (width != places.length) {
      arrange(width);
    }
    Value[] cells = new Value[width];
    for (int i = 0; i < width; i++) {
      cells[places[i]] = new StringValue(rows.cell(i), origin);
    }
    return new DataRecord(keys, cells);
  }

  /** Columns with no header keep their order, or {@code cols10} would come before {@code cols2}. */
  private void arrange(int width) {
    boolean named = !header.names().isEmpty();
    List<String> names =
        named
            ? header.names().subList(0, width)
            : IntStream.range(0, width).mapToObj(HeaderNames::unnamed).toList();
    keys = named ? Keys.sorted(names) : Keys.fixed(names);
    places = new int[width];
    for (int i = 0; i < width; i++) {
      places[i] = keys.indexOf(names.get(i));
    }
  }
}
