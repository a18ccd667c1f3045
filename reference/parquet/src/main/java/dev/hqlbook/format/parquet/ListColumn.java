package dev.hqlbook.format.parquet;

import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A list, in Parquet's standard layout of three levels. */
record ListColumn(Column element) implements Column {
  @Override
  public Type type(String name, Repetition repetition) {
    Type each = element.type("element", Repetition.OPTIONAL);
    return Types.buildGroup(repetition)
        .as(LogicalTypeAnnotation.listType())
        .addField(Types.repeatedGroup().addField(each).named("list"))
        .named(name);
  }

  @Override
  public @Nullable Misfit misfitIn(Value value) {
    if (!(value instanceof ListValue list)) {
      return new Misfit(value, "lists");
    }
    for (Value item : list.items()) {
      Misfit misfit = item == Empty.NULL ? null : element.misfitIn(item);
      if (misfit != null) {
        return misfit;
      }
    }
    return null;
  }

  @Override
  public void write(Value value, RecordConsumer to) {
    ListValue list = (ListValue) value;
    to.startGroup();
    if (!list.items().isEmpty()) {
      to.startField("list", 0);
      for (Value item : list.items()) {
        to.startGroup();
        element.writeField("element", 0, item, to);
        to.endGroup();
      }
      to.endField("list", 0);
    }
    to.endGroup();
  }

  @Override
  public Column copy() {
    return new ListColumn(element.copy());
  }
}
