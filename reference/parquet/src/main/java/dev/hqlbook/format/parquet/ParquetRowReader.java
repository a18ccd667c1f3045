package dev.hqlbook.format.parquet;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a Parquet file, one row group at a time. See {@code
 * book/io/formats-parquet.md}.
 */
final class ParquetRowReader implements Cursor {
  private final FormatInput input;
  private final ParquetInput bytes;
  private @Nullable RowGroups groups;
  private Cursor group = Cursor.EMPTY;

  // How many groups have been begun or committed, and how many handed out as parts.
  private int taken;
  private int handedOut;

  private long rows;

  private ParquetRowReader(FormatInput input, ParquetInput bytes) {
    this.input = input;
    this.bytes = bytes;
  }

  static Cursor open(FormatInput input) {
    try {
      return new ParquetRowReader(input, new ParquetInput(input));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable Value next() {
    try {
      Value row = group.next();
      while (row == null && taken < groups().count()) {
        group = groups().rows(groups().fetch(taken++));
        row = group.next();
      }
      rows++;
      return row;
    } catch (IOException | RuntimeException e) {
      throw worded(e);
    }
  }

  @Override
  public @Nullable Part nextPart() {
    try {
      RowGroups all = groups();
      if (handedOut == all.count() || !all.isSmall(handedOut)) {
        return null;
      }
      PageReadStore pages = all.fetch(handedOut++);
      return new Part() {
        @Override
        public Cursor open() {
          return all.rows(pages);
        }

        @Override
        public void commit() {
          taken++;
        }
      };
    } catch (IOException | RuntimeException e) {
      throw worded(e);
    }
  }

  /** The library reports damage with any exception at all. */
  private RuntimeException worded(Exception e) {
    if (e instanceof Failure || e instanceof Stopped || e instanceof UncheckedIOException) {
      return (RuntimeException) e;
    } else if (e instanceof UnsupportedParquetException || e instanceof DataLimit.Exceeded) {
      return input.malformed("not readable as Parquet: " + e.getMessage());
    } else if (e instanceof ParquetCryptoRuntimeException) {
      return input.malformed("not readable as Parquet: it is encrypted");
    }
    String detail =
        groups == null
            ? "its footer is missing or damaged, as in a file that is still being written"
            : "the data is damaged at row " + (rows + 1);
    return input.malformed("not Parquet: " + detail);
  }

  private RowGroups groups() throws IOException {
    if (groups == null) {
      groups = new RowGroups(openFile(), input);
    }
    return groups;
  }

  @Override
  public void close() {
    bytes.close();
  }

  /** Reads only the schema of a Parquet file. */
  static StructColumn schemaOf(FormatInput input) {
    try (ParquetRowReader documents = new ParquetRowReader(input, new ParquetInput(input))) {
      return StructColumn.ofFile(documents.openFile().getFileMetaData());
    } catch (Failure | Stopped | UncheckedIOException e) {
      throw e;
    } catch (IOException | RuntimeException damaged) {
      throw input.malformed("not Parquet: its footer is missing or damaged");
    }
  }

  private ParquetFileReader openFile() throws IOException {
    if (bytes.getLength() == 0) {
      throw input.malformed("not Parquet: it is cut short, to 0 bytes");
    }
    DistinctFieldNames.makeDistinct(bytes);
    ParquetFileReader reader = ParquetFileReader.open(bytes, options());
    input.foundColumns(
        reader.getFileMetaData().getSchema().getFields().stream().map(f -> f.getName()).toList());
    return reader;
  }

  private ParquetReadOptions options() {
    ParquetReadOptions.Builder options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new PageCodecs())
            .usePageChecksumVerification();
    boolean whole = input.from() == 0 && input.to() == Long.MAX_VALUE;
    return (whole ? options : options.withRange(input.from(), input.to())).build();
  }
}
