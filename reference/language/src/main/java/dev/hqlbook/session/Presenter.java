package dev.hqlbook.session;

import dev.hqlbook.check.Checked;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.text.TextTableFormat;
import dev.hqlbook.host.Console;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.StandardOutput;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.KeyOrder;
import dev.hqlbook.value.storage.TableRows;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints a program's result: a finite one whole, and a stream piece by piece. */
final class Presenter implements Consumer<Value> {
  private final Io io;
  private final DriverOptions settings;
  private final Type type;
  private final @Nullable Span place;
  private final @Nullable Console screen;
  private @Nullable Sink pieces;
  private boolean sawErr;

  Presenter(Io io, DriverOptions settings, Checked checked, @Nullable Console screen) {
    this.screen = screen;
    this.io = io;
    this.settings = settings;
    this.type = checked.type();
    List<TypedStatement> steps = checked.program().body();
    this.place = steps.isEmpty() ? null : steps.get(steps.size() - 1).span();
  }

  /** Whether the result itself was {@code err(…)}. */
  boolean sawErr() {
    return sawErr;
  }

  @Override
  public void accept(Value result) {
    sawErr = result instanceof ResultValue outcome && !outcome.ok();
    Format format = settings.result();
    Value value = Some.unwrap(settings.invocation().toWrite(result));
    if (value == Empty.UNIT || Types.isUnit(type)) {
      return;
    }
    if (format == null) {
      // The steps may write, or fail, whether or not anyone looks at what they give.
      if (value instanceof Flow flow) {
        flow.drain(element -> true);
      }
    } else if (Types.isLive(Types.withoutOption(type)) && value instanceof Elements stream) {
      Flow.of(stream).drain(element -> piece(format, element));
      (pieces == null ? open(format.forTable(stream.columns())) : pieces).finish();
    } else if (screen != null && value instanceof Elements elements) {
      show(
          new ListValue(new TableRows<>(elements.columns(), elements.toList())),
          elements,
          screen,
          format);
    } else if (isFormatted(value)) {
      StandardOutput.STDOUT.writeWhole(writing(Formats.TEXT), value);
    } else if (settings.compact() && format.hasCompactForm()) {
      Sink line = open(format);
      line.write(value);
      line.finish();
    } else {
      StandardOutput.STDOUT.writeWhole(writing(format), value);
    }
  }

  /** Shows records as a table that fits the screen, and any other collection as usual. */
  private void show(ListValue rows, Elements whole, Console console, Format format) {
    if (!rows.items().isEmpty() && rows.items().stream().allMatch(Presenter::isRow)) {
      String table =
          TextTableFormat.fitted(KeyOrder.kept(rows), console.columns(), console.lines() - 1);
      StandardOutput.STDOUT.print(io, table);
    } else {
      StandardOutput.STDOUT.writeWhole(writing(format), whole instanceof Flow ? rows : whole);
    }
  }

  private static boolean isRow(Value value) {
    return value instanceof RecordValue || value instanceof DataRecord;
  }

  private boolean piece(Format format, Value value) {
    if (pieces == null) {
      pieces = open(isFormatted(value) ? Formats.TEXT : format);
    }
    pieces.write(value);
    return true;
  }

  private Sink open(Format format) {
    WriteRequest writing = writing(format);
    return StandardOutput.STDOUT.open(
        writing, settings.compact() ? writing.format()::writer : writing.format()::indentedWriter);
  }

  private WriteRequest writing(Format format) {
    boolean live = Types.isLive(Types.withoutOption(type));
    return new WriteRequest(
        io, format, place, live ? WriteRequest.Extent.STREAM : WriteRequest.Extent.VALUE);
  }

  private static boolean isFormatted(Value value) {
    return value instanceof StringValue text && text.origin() == StringValue.Origin.FORMATTED;
  }
}
