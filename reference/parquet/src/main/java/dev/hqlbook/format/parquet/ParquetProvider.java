package dev.hqlbook.format.parquet;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Reads and writes Apache Parquet, as {@code book/io/formats-parquet.md} specifies. */
public final class ParquetProvider implements FormatProvider {
  /** The file that is being rewritten, if one is. */
  private final ParquetPieceWriter.@Nullable Original original;

  /** Called by {@link java.util.ServiceLoader}. */
  public ParquetProvider() {
    this(null);
  }

  private ParquetProvider(ParquetPieceWriter.@Nullable Original original) {
    this.original = original;
  }

  /**
   * The schema of some rows as the footer of an empty file, for another process to {@link
   * #decodeSchema decode}. It is null for a map's schema and GeoParquet's, which hold more than
   * types.
   */
  public static byte @Nullable [] encodeSchema(Keys.Schema schema) throws IOException {
    if (!(schema instanceof StructColumn struct) || struct.geo() != null) {
      return null;
    }
    MessageType columns = new MessageType("", struct.type("", Repetition.OPTIONAL).getFields());
    ParquetMetadata footer =
        new ParquetMetadata(new FileMetaData(columns, Map.of(), null), List.of());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(new ParquetMetadataConverter().toParquetMetadata(1, footer), bytes);
    return bytes.toByteArray();
  }

  /** The inverse of {@link #encodeSchema}. */
  public static Keys.Schema decodeSchema(byte[] bytes) throws IOException {
    ParquetMetadata footer =
        new ParquetMetadataConverter()
            .fromParquetMetadata(Util.readFileMetaData(new ByteArrayInputStream(bytes)));
    return StructColumn.ofFile(footer.getFileMetaData());
  }

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public Cursor open(FormatInput input, Options options) {
    return ParquetRowReader.open(input);
  }

  @Override
  public void writeWhole(Value value, OutputStream out, Options options, Rows rows)
      throws IOException {
    Value whole = Some.unwrap(value);
    new ParquetPieceWriter(out, original, rows.withColumns(Columns.statedBy(whole)))
        .writeAll(Columns.rowsOf(whole));
  }

  @Override
  public DocumentWriter pieces(OutputStream out, Options options, Rows rows) {
    return new ParquetPieceWriter(out, original, rows);
  }

  @Override
  public FormatProvider rewriting(FormatInput old, Options options) {
    return new ParquetProvider(
        new ParquetPieceWriter.Original(old.origin(), ParquetRowReader.schemaOf(old)));
  }

  @Override
  public List<String> oldColumns() {
    return original == null ? List.of() : original.schema().names().names().names();
  }
}
