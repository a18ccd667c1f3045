package dev.hqlbook.format;

import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Reads and writes a binary format that ships as an artifact of its own. It is found with {@link
 * java.util.ServiceLoader} when a program first reads or writes such a format. One instance serves
 * every thread, so it must be immutable, and creating it should load no library.
 */
public interface FormatProvider {
  /** The format's name in programs, such as {@code Parquet}. */
  String name();

  /** The documents of {@code input}. The caller closes both the cursor and the input. */
  Cursor open(FormatInput input);

  /** Writes a whole value, as {@code target} does, and leaves {@code out} open. */
  void writeWhole(Value value, OutputStream out) throws IOException;

  /**
   * A writer of one piece per value, as {@code sink} writes them.
   *
   * @param columns the columns to write if no row comes; empty if none are known
   */
  DocumentWriter pieces(OutputStream out, List<String> columns);

  /** A provider that writes over {@code old} and keeps its form, such as its columns' types. */
  FormatProvider rewriting(FormatInput old);
}
