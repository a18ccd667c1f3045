package dev.hqlbook.format.parquet;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** One Parquet file being written, with its schema fixed. */
final class ParquetRowWriter {
  private static final long ROW_GROUP_BYTES = 16L << 20;

  private final StructColumn schema;
  private final MessageType message;
  private final ParquetOutput output;
  private final ParquetWriter<Value> writer;

  ParquetRowWriter(StructColumn schema, Map<String, String> metadata, OutputStream out)
      throws IOException {
    this.schema = schema;
    this.message =
        new MessageType("schema", schema.type("schema", Type.Repetition.REQUIRED).getFields());
    this.output = new ParquetOutput(out);
    this.writer =
        new Builder()
            .withFile(output)
            .withExtraMetaData(metadata)
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(new PageCodecs())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withSizeStatisticsEnabled(false)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(1000)
            .build();
  }

  StructColumn schema() {
    return schema;
  }

  /** Makes the calls that write a row that fits. */
  static void shred(StructColumn schema, DataRecord row, RecordConsumer to) {
    to.startMessage();
    schema.writeFields(row, to);
    to.endMessage();
  }

  /** Writes a row that fits, or the next row of a {@link RowTape}. */
  void write(Value row) throws IOException {
    writer.write(row);
  }

  long bufferedBytes() {
    return Math.max(0, writer.getDataSize() - output.getPos());
  }

  void finish() throws IOException {
    if (!IntervalFooter.isNeededFor(message)) {
      writer.close();
      return;
    }
    ByteArrayOutputStream end = new ByteArrayOutputStream();
    OutputStream file = output.divertTo(end);
    writer.close();
    file.write(IntervalFooter.corrected(end.toByteArray()));
    file.flush();
  }

  // The library still requires the two methods that take Hadoop's configuration.
  @SuppressWarnings("deprecation")
  private final class Rows extends WriteSupport<Value> {
    private @Nullable RecordConsumer consumer;

    @Override
    public WriteContext init(Configuration unused) {
      return init(new PlainParquetConfiguration());
    }

    @Override
    public WriteContext init(ParquetConfiguration unused) {
      return new WriteContext(message, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer next) {
      consumer = next;
    }

    @Override
    public void write(Value row) {
      RecordConsumer to = Objects.requireNonNull(consumer);
      if (row instanceof RowTape tape) {
        tape.replayRow(to);
      } else {
        shred(schema, (DataRecord) row, to);
      }
    }
  }

  @SuppressWarnings("deprecation")
  private final class Builder extends ParquetWriter.Builder<Value, Builder> {
    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Value> getWriteSupport(Configuration unused) {
      return new Rows();
    }

    @Override
    protected WriteSupport<Value> getWriteSupport(ParquetConfiguration unused) {
      return new Rows();
    }
  }
}
