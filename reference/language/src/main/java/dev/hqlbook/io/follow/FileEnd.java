package dev.hqlbook.io.follow;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.io.AppendDestination;
import dev.hqlbook.io.DocumentSink;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Tappable;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * {@code file("p").end}: followed when read, and appended to when written. See {@code
 * book/io/following.md}.
 *
 * @param fromStart whether a read begins with what the file holds, as under {@code follow}
 */
public record FileEnd(NamedFile file, boolean fromStart) implements Tappable, Writable {
  @Override
  public Supplier<Cursor> tap(ReadRequest reading) {
    requireLines(reading.format(), "followed");
    if (file.compression() != Compression.NONE) {
      throw file.refusal("a compressed file cannot be followed");
    }
    Path resolved = file.resolve(reading.io());
    if (SymbolicLinks.isSpecial(resolved)) {
      return file.tap(reading);
    }
    reading.io().ledger().read(resolved, file.path());
    reading.io().fileWrites().noteLiveInput();
    reading.io().waiting().flush();
    try {
      // Not the resolved path: rotation may point a link at another file.
      Path path = reading.io().locate(file.path());
      FileMark mark = fromStart ? FileMark.atStart(path) : FileMark.atEnd(path);
      return reading
          .io()
          .ledger()
          .protect(resolved, over -> new Follower(file, mark, reading, over));
    } catch (IOException e) {
      throw reading.io().unopened(file.path(), e);
    }
  }

  @Override
  public Sink open(WriteRequest writing) {
    requireLines(writing.format(), "appended to");
    Path resolved = file.resolve(writing.io());
    return new DocumentSink(
        writing,
        file.path(),
        writing.io().turn(resolved),
        new AppendDestination(file, resolved, writing));
  }

  @Override
  public void writeWhole(WriteRequest writing, Value value) {
    requireLines(writing.format(), "appended to");
    Path resolved = file.resolve(writing.io());
    writing.io().turn(resolved).pass(null);
    try (AppendDestination append = new AppendDestination(file, resolved, writing)) {
      append.whole(value);
    } catch (IOException e) {
      throw OsErrors.failure(file.path(), e);
    }
  }

  @Override
  public String show() {
    return fromStart ? "follow(" + file.show() + ")" : file.show() + ".end";
  }

  private void requireLines(Format format, String verb) {
    if (format.isBinary()) {
      throw file.refusal(format.aFile() + " cannot be " + verb);
    }
    file.requireAppendable(verb);
  }
}
