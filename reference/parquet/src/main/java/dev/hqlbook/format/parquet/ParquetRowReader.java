package dev.hqlbook.format.parquet;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a Parquet file, one row group at a time. See {@code
 * book/io/formats-parquet.md}.
 */
final class ParquetRowReader implements Cursor {
  private final FormatInput input;
  private final ParquetInput bytes;
  private @Nullable ParquetFileReader file;
  private @Nullable RecordReader<Value> group;
  private @Nullable Rows assembler;
  private long leftInGroup;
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
      if (file == null) {
        file = openFile();
      }
      if (leftInGroup == 0) {
        group = nextGroup(file);
      }
      if (group == null) {
        return null;
      }
      Value row = group.read();
      leftInGroup--;
      rows++;
      return row;
    } catch (Failure | Stopped | UncheckedIOException e) {
      throw e;
    } catch (UnsupportedParquetException | DataLimit.Exceeded e) {
      throw input.malformed("not readable as Parquet: " + e.getMessage());
    } catch (ParquetCryptoRuntimeException e) {
      throw input.malformed("not readable as Parquet: it is encrypted");
    } catch (IOException | RuntimeException damaged) {
      // The library reports damage with any exception at all.
      String detail =
          file == null
              ? "its footer is missing or damaged, as in a file that is still being written"
              : "the data is damaged at row " + (rows + 1);
      throw input.malformed("not Parquet: " + detail);
    }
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

  private @Nullable RecordReader<Value> nextGroup(ParquetFileReader reader) throws IOException {
    PageReadStore pages = reader.readNextRowGroup();
    if (pages == null) {
      return null;
    }
    leftInGroup = pages.getRowCount();
    FileMetaData about = reader.getFileMetaData();
    // All row groups share one, so that their rows share their keys and schema.
    assembler = assembler == null ? new Rows(about) : assembler;
    return new ColumnIOFactory(about.getCreatedBy())
        .getColumnIO(about.getSchema())
        .getRecordReader(pages, assembler);
  }

  private static final class Rows extends RecordMaterializer<Value> {
    private final GroupConverter root;
    private Value row = Empty.NULL;

    Rows(FileMetaData about) {
      root =
          GroupConverters.record(
              about.getSchema(), StructColumn.ofFile(about), value -> row = value, 1);
    }

    @Override
    public Value getCurrentRecord() {
      return row;
    }

    @Override
    public GroupConverter getRootConverter() {
      return root;
    }
  }
}
