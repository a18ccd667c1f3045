package dev.hqlbook.format.parquet;

import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** One Parquet file being written, with its schema fixed: flat, and every column nullable. */
final class ParquetRowWriter {
  private static final long ROW_GROUP_BYTES = 16L << 20;

  private final Columns columns;
  private final List<ColumnKind> kinds;
  private final ParquetOutput output;
  private final ParquetWriter<DataRecord> writer;

  ParquetRowWriter(List<String> names, List<ColumnKind> kinds, OutputStream out)
      throws IOException {
    this.columns = new Columns(names);
    this.kinds = kinds;
    this.output = new ParquetOutput(out);
    this.writer =
        new Builder()
            .withFile(output)
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(new PageCodecs())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(1000)
            .build();
  }

  Columns columns() {
    return columns;
  }

  /** The index of a value in the row that its column cannot take, or -1. */
  int misfitIn(DataRecord row) {
    int[] sources = columns.sourcesIn(row.keys());
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] >= 0 && !kinds.get(i).takes(ColumnKind.of(row.value(sources[i])))) {
        return sources[i];
      }
    }
    return -1;
  }

  /** Writes a row that fits and holds only scalars. */
  void write(DataRecord row) throws IOException {
    writer.write(row);
  }

  long bufferedBytes() {
    return Math.max(0, writer.getDataSize() - output.getPos());
  }

  void finish() throws IOException {
    writer.close();
  }

  private MessageType schema() {
    List<Type> fields = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      fields.add(
          (switch (kinds.get(i)) {
                case BOOLEANS -> Types.optional(PrimitiveTypeName.BOOLEAN);
                case INTEGERS, WIDE_INTEGERS -> Types.optional(PrimitiveTypeName.INT64);
                case DOUBLES -> Types.optional(PrimitiveTypeName.DOUBLE);
                case NULLS, TEXTS, MIXED ->
                    Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
              })
              .named(columns.names().name(i)));
    }
    return new MessageType("schema", fields);
  }

  private static void add(Value cell, ColumnKind kind, RecordConsumer to) {
    switch (kind) {
      case BOOLEANS -> to.addBoolean(((BoolValue) cell).value());
      case INTEGERS, WIDE_INTEGERS -> to.addLong(((IntValue) cell).value());
      case DOUBLES -> to.addDouble(Order.nearest(cell));
      case NULLS, TEXTS, MIXED -> to.addBinary(Binary.fromConstantByteArray(asText(cell)));
    }
  }

  private static byte[] asText(Value cell) {
    String text = cell instanceof StringValue string ? string.value() : JsonText.compact(cell);
    return text.getBytes(StandardCharsets.UTF_8);
  }

  // The library still requires the two methods that take Hadoop's configuration.
  @SuppressWarnings("deprecation")
  private final class Rows extends WriteSupport<DataRecord> {
    private @Nullable RecordConsumer consumer;

    @Override
    public WriteContext init(Configuration unused) {
      return init(new PlainParquetConfiguration());
    }

    @Override
    public WriteContext init(ParquetConfiguration unused) {
      return new WriteContext(schema(), Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer next) {
      consumer = next;
    }

    @Override
    public void write(DataRecord row) {
      RecordConsumer to = Objects.requireNonNull(consumer);
      int[] sources = columns.sourcesIn(row.keys());
      to.startMessage();
      for (int i = 0; i < sources.length; i++) {
        if (sources[i] >= 0 && row.value(sources[i]) != Empty.NULL) {
          to.startField(columns.names().name(i), i);
          add(row.value(sources[i]), kinds.get(i), to);
          to.endField(columns.names().name(i), i);
        }
      }
      to.endMessage();
    }
  }

  @SuppressWarnings("deprecation")
  private final class Builder extends ParquetWriter.Builder<DataRecord, Builder> {
    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<DataRecord> getWriteSupport(Configuration unused) {
      return new Rows();
    }

    @Override
    protected WriteSupport<DataRecord> getWriteSupport(ParquetConfiguration unused) {
      return new Rows();
    }
  }
}
