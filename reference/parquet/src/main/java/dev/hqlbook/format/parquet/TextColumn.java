package dev.hqlbook.format.parquet;

import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** A column that is text because its values have no one type. */
enum TextColumn implements Column {
  /** It has had only nulls, and takes strings. */
  NULLS,
  /** It takes anything. */
  MIXED;

  @Override
  public Type type(String name, Repetition repetition) {
    return ScalarColumn.STRING.type(name, repetition);
  }

  @Override
  public @Nullable Misfit misfitIn(Value value) {
    return this == MIXED || value instanceof StringValue
        ? null
        : new Misfit(value, "only nulls, as text");
  }

  @Override
  public void write(Value value, RecordConsumer to) {
    to.addBinary(
        Binary.fromConstantByteArray(JsonText.ofCell(value).getBytes(StandardCharsets.UTF_8)));
  }
}
