package dev.hqlbook.format;

import dev.hqlbook.stream.Cursor;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a binary format that ships as an artifact of its own. It is found with {@link
 * java.util.ServiceLoader} when a program first reads or writes such a format. One instance serves
 * every thread, so it must be immutable, and creating it should load no library.
 */
public interface FormatProvider {
  /**
   * Where a table is in a workbook. A format that has no sheets gets {@link #DEFAULT}.
   *
   * @param sheet its name, or null for the first
   * @param skip how many rows above the table are ignored
   * @param header whether the table's first row names its columns
   */
  record Options(@Nullable String sheet, long skip, boolean header) {
    public static final Options DEFAULT = new Options(null, 0, true);

    /** The format with these options, as a program writes it. */
    public String show(String format) {
      List<String> stated = new ArrayList<>();
      if (sheet != null) {
        stated.add("sheet = " + Printer.quoted(sheet));
      }
      if (skip != 0) {
        stated.add("skip = " + skip);
      }
      if (!header) {
        stated.add("header = false");
      }
      return stated.isEmpty() ? format : format + "(" + String.join(", ", stated) + ")";
    }
  }

  /**
   * What is known of the rows to write before the first of them comes.
   *
   * @param columns those of a {@code Table}; empty if the rows are no table
   * @param type the static type of a row
   * @param source opens the file that the program has read in this format, if there is just one
   * @param prefersDoubles whether their Decimals stand for floats, as JSON's numbers do in a rule
   */
  record Rows(
      List<String> columns,
      Type type,
      @Nullable Supplier<@Nullable FormatInput> source,
      boolean prefersDoubles) {
    public static final Rows UNKNOWN = new Rows(List.of(), Types.DATA, null, false);

    public @Nullable FormatInput openSource() {
      return source == null ? null : source.get();
    }

    public Rows withColumns(List<String> names) {
      return new Rows(names, type, source, prefersDoubles);
    }
  }

  /** The format's name in programs, such as {@code Parquet}. */
  String name();

  /** The documents of {@code input}. The caller closes both the cursor and the input. */
  Cursor open(FormatInput input, Options options);

  /** Writes a whole value, as {@code target} does, and leaves {@code out} open. */
  void writeWhole(Value value, OutputStream out, Options options, Rows rows) throws IOException;

  /** A writer of one piece per value, as {@code sink} writes them. */
  DocumentWriter pieces(OutputStream out, Options options, Rows rows);

  /**
   * A provider that writes over {@code old} and keeps its form, such as its columns' types. It
   * fails if the write would lose a part of {@code old} that the program did not read.
   */
  FormatProvider rewriting(FormatInput old, Options options);

  /** The columns of the file that this provider is {@link #rewriting}; empty if there is none. */
  List<String> oldColumns();
}
