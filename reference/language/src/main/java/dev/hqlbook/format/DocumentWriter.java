package dev.hqlbook.format;

import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import java.io.Flushable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one document per value to a stream, as {@code sink} does ({@code book/io/writing.md}). It
 * buffers, and a text format passes only whole documents to the stream. It never closes the stream
 * and holds little memory after a flush, so a caller may keep it while the underlying file is
 * closed and reopened.
 */
public interface DocumentWriter extends Flushable {
  /** Whether the columns or schema so far have room for the value. If not, writing it fails. */
  default boolean fits(Value value) {
    return true;
  }

  /** The columns, once they are fixed; empty for a format that has none. */
  default List<String> columns() {
    return List.of();
  }

  /** The line that names the columns, whether or not it is written; empty if there are none. */
  default byte[] header() {
    return new byte[0];
  }

  /** Its line terminator, which a caller also uses to end an unfinished line before appending. */
  default String lineEnd() {
    return "\n";
  }

  /** About how much memory it holds. A flush releases that of text, but not that of Parquet. */
  long bufferedBytes();

  /** Writes one piece. After a {@code Failure} nothing of it is written, and more may follow. */
  void write(Value value) throws IOException;

  /**
   * A fold for another thread that encodes later values as {@link Encoded}, which {@link #write}
   * takes. It is null while a piece depends on those before it.
   */
  default @Nullable Fold encoder() {
    return null;
  }

  /** Writes out the finished documents, and flushes the stream. */
  @Override
  void flush() throws IOException;

  /** Writes whatever ends the format, and flushes. Nothing may follow. */
  void finish() throws IOException;
}
