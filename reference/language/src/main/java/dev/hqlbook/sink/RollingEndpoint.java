package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.json.ValueExcerpt;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The endpoint {@code rolling(…)}. See {@code book/sink/index.md}.
 *
 * @param arguments the path and the named arguments that the call gives
 */
public record RollingEndpoint(DataRecord arguments) implements Writable {
  @Override
  public Sink open(WriteRequest writing) {
    return SinkSettings.ofProgram(arguments, writing.format())
        .open(
            writing,
            (record, why) -> {
              why.with(Note.ELEMENT, ValueExcerpt.of(record));
              writing.io().report(writing.placed(why));
            });
  }

  /** A collection is its records, as it is the rows of a table in one file. */
  @Override
  public void writeWhole(WriteRequest writing, Value value) {
    List<? extends Value> records = value instanceof Elements all ? all.toList() : List.of(value);
    Sink sink = writing.open(this);
    records.forEach(sink::write);
    sink.finish();
  }

  @Override
  public String show() {
    StringJoiner shown = new StringJoiner(", ", "rolling(", ")");
    int path = arguments.keys().indexOf("path");
    shown.add(Printer.of(arguments.value(path)));
    for (int i = 0; i < arguments.size(); i++) {
      if (i != path) {
        shown.add(arguments.keys().name(i) + " = " + Printer.of(arguments.value(i)));
      }
    }
    return shown.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RollingEndpoint that && Equality.equal(arguments, that.arguments);
  }

  @Override
  public int hashCode() {
    return arguments.keys().names().hashCode();
  }
}
