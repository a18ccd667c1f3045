package dev.hqlbook.rolling;

import dev.hqlbook.format.PieceWriter;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Keys;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A file from its first record until it rolls. */
final class RolledFile {
  final Series series;
  final Outlet outlet;
  final long closingTime;
  private final PieceWriter writer;
  private long records;

  /** The memory that the backlog counts for it; 0 if it has nothing to write out. */
  long counted;

  RolledFile(Series series, Outlet outlet, PieceWriter writer, long closingTime) {
    this.series = series;
    this.outlet = outlet;
    this.writer = writer;
    this.closingTime = closingTime;
  }

  long records() {
    return records;
  }

  /** The memory that its unwritten records take. */
  long held() {
    return writer.bufferedBytes();
  }

  boolean fits(Value message) {
    return writer.fits(message);
  }

  /** The columns of the file that follows this one because {@code message} does not fit. */
  List<String> columnsWith(Value message) {
    if (!(message instanceof DataRecord row)) {
      return List.of();
    }
    Set<String> all = new LinkedHashSet<>(writer.columns());
    all.addAll(row.keys().names());
    return row.keys().isFixed() ? List.copyOf(all) : Keys.sorted(all).names();
  }

  void write(Value message) {
    try {
      writer.write(message);
      records++;
    } catch (IOException e) {
      throw outlet.fail(e);
    }
  }

  void flush() {
    try {
      writer.flush();
      outlet.push();
    } catch (IOException e) {
      throw outlet.fail(e);
    }
  }

  /** Writes the footer, ends the compression and syncs. */
  ClosedFile close() {
    try {
      writer.finish();
    } catch (IOException e) {
      throw outlet.fail(e);
    }
    outlet.close();
    return new ClosedFile(outlet.path, outlet.name, records);
  }
}
