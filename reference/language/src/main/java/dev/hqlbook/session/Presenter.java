package dev.hqlbook.session;

import dev.hqlbook.check.Checked;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.StandardOutput;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints a program's result: a finite one whole, and a stream piece by piece. */
final class Presenter implements Consumer<Value> {
  private final Io io;
  private final DriverOptions settings;
  private final Type type;
  private final @Nullable Span place;
  private @Nullable Sink pieces;
  private boolean sawErr;

  Presenter(Io io, DriverOptions settings, Checked checked) {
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

  private boolean piece(Format format, Value value) {
    if (pieces == null) {
      pieces = open(isFormatted(value) ? Formats.TEXT : format);
    }
    pieces.write(value);
    return true;
  }

  private Sink open(Format format) {
    return StandardOutput.STDOUT.open(
        writing(format), settings.compact() ? format::writer : format::indentedWriter);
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
