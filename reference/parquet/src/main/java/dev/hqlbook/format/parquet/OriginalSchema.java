package dev.hqlbook.format.parquet;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.value.Printer;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The schema of a Parquet file that is being rewritten. It refuses a write that would change a
 * column's type as a side effect. See {@code book/io/formats-parquet.md}.
 */
record OriginalSchema(String origin, MessageType schema) {
  static OriginalSchema of(FormatInput old) {
    return new OriginalSchema(old.origin(), ParquetRowReader.schemaOf(old));
  }

  List<String> names() {
    return schema.getFields().stream().map(Type::getName).toList();
  }

  /** The kind to write a column as, given that of its new values. */
  ColumnKind kindFor(String name, ColumnKind values) {
    if (!schema.containsField(name)) {
      return values;
    }
    ColumnKind old = kindOf(schema.getType(name));
    // NaN and the infinities read as strings, so text may appear that the program did not write.
    boolean text = values == ColumnKind.MIXED || values == ColumnKind.TEXTS;
    if (old == null || (old == ColumnKind.DOUBLES && text)) {
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              origin + ": rewriting it would change the type of the column " + Printer.quoted(name))
          .with(Note.HELP, "write another file, or drop or rename that column");
    }
    return values == ColumnKind.NULLS ? old : values;
  }

  /** The kind that writes a column's values back as they were, or only wider; null if none does. */
  private static @Nullable ColumnKind kindOf(Type type) {
    if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
      return null;
    }
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    boolean fitsInt =
        meaning == null
            || (meaning instanceof IntLogicalTypeAnnotation integer
                && (integer.isSigned() || integer.getBitWidth() < Long.SIZE));
    return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> ColumnKind.BOOLEANS;
      case INT32, INT64 -> fitsInt ? ColumnKind.INTEGERS : null;
      case FLOAT, DOUBLE -> ColumnKind.DOUBLES;
      case BINARY -> meaning instanceof StringLogicalTypeAnnotation ? ColumnKind.TEXTS : null;
      case INT96, FIXED_LEN_BYTE_ARRAY -> null;
    };
  }
}
