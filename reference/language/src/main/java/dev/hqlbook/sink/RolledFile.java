package dev.hqlbook.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.io.OpenFile;
import dev.hqlbook.io.SinkOutputStream;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.io.fs.IoAction;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.rolling.ClosedFile;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file from its first record until it rolls. If the file leaves its path meanwhile, this goes on
 * with the one that follows it there. A write that fails is a {@link Failure} that names the file.
 * See {@code book/sink/rolling.md}.
 */
final class RolledFile implements SinkOutputStream.Owner {
  /** What the files of one sink share. */
  record Shared(
      WriteRequest writing,
      FileEncoding encoding,
      FileAllocator destination,
      DescriptorPool descriptors) {}

  final Series series;
  final long closingTime;
  private final Shared shared;
  private final SinkOutputStream outlet;
  private final DocumentWriter writer;
  private OpenFile file;

  // The records that it was given, those that are written out, and those in files that have left.
  private long given;
  private long written;
  private long gone;

  /** The memory that the backlog counts for it; 0 if it has nothing to write out. */
  long counted;

  /** Makes the next file of a series. A table has these columns, or its first row's. */
  RolledFile(Shared shared, Series series, List<String> columns, long closingTime) {
    this.shared = shared;
    this.series = series;
    this.closingTime = closingTime;
    writer = shared.encoding.writer(new Batches(), columns);
    shared.descriptors.makeRoom();
    file = shared.destination.create(series);
    outlet = new SinkOutputStream(shared.writing, this, shared.encoding.layout(), file);
    shared.descriptors.use(this);
  }

  long records() {
    return given - gone;
  }

  /** The memory that its unwritten records take. */
  long held() {
    return writer.bufferedBytes();
  }

  boolean fits(Value message) {
    return writer.fits(message);
  }

  List<String> columns() {
    return writer.columns();
  }

  /** Whether it is a Parquet file that has left its path, and so must roll. */
  boolean isDisplaced() {
    return outlet.isDisplaced();
  }

  void write(Value message) {
    given++;
    try {
      writer.write(message);
    } catch (IOException e) {
      throw failure(e);
    } catch (RuntimeException | Error e) {
      given--;
      // A writer of text takes back half a record, but Parquet's may be left in any state.
      if (e instanceof Error && shared.encoding.type() == FileType.BINARY) {
        outlet.abort();
      }
      throw e;
    }
  }

  void flush() {
    naming(writer::flush);
  }

  /** Looks whether the file is still at its path. */
  void watch() {
    naming(outlet::watch);
  }

  /** Closes the descriptor until the next write. */
  void release() {
    naming(outlet::release);
  }

  /** Writes the footer, ends the compression and syncs. Only a whole file at its path is given. */
  @Nullable ClosedFile close() {
    boolean whole = false;
    try {
      if (outlet.isBroken()) {
        return null;
      }
      // The outlet writes JSON's closing bracket, as it must also for a file that is renamed.
      writer.finish();
      shared.descriptors.use(this);
      boolean there = outlet.finish(/* durable= */ true);
      whole = true;
      series.vacated = there ? null : file.name();
      return there && !file.isSpecial()
          ? new ClosedFile(file.path(), file.name(), records())
          : null;
    } catch (IOException e) {
      throw failure(e);
    } finally {
      shared.descriptors.forget(this);
      if (!whole) {
        outlet.abort();
        removeIfUnreadable();
      }
    }
  }

  @Override
  public OpenFile reopen() {
    series.vacated = file.name();
    file = shared.destination.create(series);
    // Only now, or a failure to make the next file would have the last one taken for empty.
    gone = written;
    return file;
  }

  @Override
  public byte[] header() {
    if (shared.encoding.type() == FileType.JSON) {
      return "[".getBytes(UTF_8);
    }
    return shared.encoding.hasHeader() ? writer.header() : new byte[0];
  }

  /** Removes an empty file, or Parquet with no footer, which would make its folder unreadable. */
  private void removeIfUnreadable() {
    boolean parquet = shared.encoding.type() == FileType.BINARY;
    if (file.isSpecial() || (!parquet && file.size() > 0 && written > gone)) {
      return;
    }
    try {
      if (file.isNew() || parquet) {
        Files.deleteIfExists(file.path());
      }
    } catch (IOException second) {
      // The first fault is the one to report.
    }
    if (parquet && given > 0) {
      String lost = ": the file could not be finished, so it is removed; records lost: " + given;
      Failure failure = new Failure(Kind.IO_FAILURE, file.name() + lost);
      shared.writing.io().report(shared.writing.placed(failure));
    }
  }

  private void naming(IoAction step) {
    try {
      step.run();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Failure failure(IOException cause) {
    outlet.abort();
    return OsErrors.failure(file.name(), cause);
  }

  /** Passes the writer's batches to the outlet, with a descriptor to write them. */
  private final class Batches extends OutputStream {
    @Override
    public void write(int unit) {
      write(new byte[] {(byte) unit}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        shared.descriptors.use(RolledFile.this);
      } finally {
        // The writer offers a batch once, so the fault of the file that made room must not cost it.
        naming(() -> outlet.write(bytes, offset, length));
        written = outlet.isBroken() ? written : given;
      }
    }
  }
}
