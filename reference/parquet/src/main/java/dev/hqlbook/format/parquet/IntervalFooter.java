package dev.hqlbook.format.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;

/**
 * Corrects the footer of a file that has an INTERVAL. The library gives such a column the logical
 * type UNKNOWN as well, which means that it is always null, and DuckDB reads it so.
 */
final class IntervalFooter {
  /** A file ends with its footer's length and {@code PAR1}. */
  private static final int TAIL_BYTES = 8;

  private IntervalFooter() {}

  static boolean isNeededFor(MessageType schema) {
    return schema.getColumns().stream()
        .map(column -> column.getPrimitiveType().getLogicalTypeAnnotation())
        .anyMatch(IntervalLogicalTypeAnnotation.class::isInstance);
  }

  /** The last bytes of a file, which include its whole footer, with that footer corrected. */
  static byte[] corrected(byte[] end) throws IOException {
    int tail = end.length - TAIL_BYTES;
    ByteBuffer last = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN);
    int start = tail - last.getInt(tail);
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(end, start, tail - start));
    for (SchemaElement field : footer.getSchema()) {
      if (field.getConverted_type() == ConvertedType.INTERVAL) {
        field.unsetLogicalType();
      }
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream(end.length);
    out.write(end, 0, start);
    Util.writeFileMetaData(footer, out);
    last.putInt(tail, out.size() - start);
    out.write(end, tail, TAIL_BYTES);
    return out.toByteArray();
  }
}
