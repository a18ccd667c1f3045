package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.Encoded;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.io.Channel;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Tappable;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.Objects;

/**
 * The four steps that read and write endpoints. {@link TransferRules} has their typing rules. See
 * {@code book/io/reading.md} and {@code book/io/writing.md}.
 */
public final class Transfers {
  private Transfers() {}

  public static Family family() {
    Family family = new Family("Reading and writing");
    family
        .function(
            "source(endpoint: Readable, format?: Format): Stream<Data>",
            "The documents of an endpoint. A file, folder or channel is read at once, into a Seq;"
                + " standard input gives a Stream. To count or sum more than memory holds, write"
                + " `tap(…) | finite`.",
            Transfers::source)
        .decidedBy(TransferRules::read)
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "tap(endpoint: Readable, format?: Format): Stream<Data>",
            "The documents of an endpoint, one at a time. Over a file's `.end` it follows what is"
                + " appended. Put `finite` after it to use a step that needs the whole input.",
            Transfers::tap)
        .decidedBy(TransferRules::read)
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "target<T>(value: T, endpoint: Writable, format?: Format): Unit",
            "Writes one completed value as one document. A file is replaced whole or not at all.",
            Transfers::target)
        .decidedBy(TransferRules::target)
        .is(Builtin.Trait.EFFECTFUL);
    family
        .fold(
            "sink<T>(values: Stream<T>, endpoint: Writable, format?: Format): Unit",
            "Writes each value of a collection or stream as its own document, as it arrives.",
            Transfers::sink)
        .decidedBy(TransferRules::sink)
        .is(Builtin.Trait.EFFECTFUL);
    return family;
  }

  private static Value source(Call call) {
    if (call.value(0) instanceof Channel channel && !call.has(1)) {
      return new ListValue(channel.snapshot(call.run().io()));
    }
    Flow documents = documents(call);
    if (Types.isLive(call.site().result())) {
      return documents;
    }
    try {
      return new ListValue(documents.toList());
    } catch (OutOfMemoryError full) {
      String endpoint = ((Tappable) call.value(0)).show();
      throw call.failure(
              Kind.LIMIT_EXCEEDED, "`source` holds all of " + endpoint + ", and memory ran out")
          .with(Note.HELP, "read it one document at a time with `tap(…) | finite`");
    }
  }

  private static Value tap(Call call) {
    if (call.has(1) && format(call, 0).isOneDocument()) {
      throw call.invalid(1, TransferRules.isOneDocument(format(call, 0).name()));
    }
    return documents(call);
  }

  /** The documents that a call of {@code source} or {@code tap} reads, none of them read yet. */
  public static Flow documents(Call call) {
    Format format = format(call, 0);
    Type element = call.site().result().parts().get(0);
    boolean asDecoded =
        element.equals(Types.DATA) || (format.givesStrings() && element.equals(Types.STRING));
    boolean plain = call.run().isPlain();
    ReadRequest reading =
        new ReadRequest(
            call.run().io(),
            format,
            plain ? null : call.run().usedKeys(),
            asDecoded ? null : element,
            call.run().rules(),
            call.site().span(),
            call.run().invocation().collects(),
            plain);
    return Flow.live(((Tappable) call.value(0)).tap(reading));
  }

  private static Value target(Call call) {
    writing(call).whole((Writable) call.value(1), call.run().invocation().toWrite(call.value(0)));
    return Empty.UNIT;
  }

  private static Fold sink(Call call) {
    Sink sink = writing(call).open((Writable) call.value(1));
    return new Fold() {
      @Override
      public boolean accept(Value value) {
        sink.write(call.run().invocation().toWrite(value));
        return true;
      }

      @Override
      public Fold part() {
        Fold encoder = sink.encoder();
        return encoder == null
            ? Fold.super.part()
            : Fold.of(
                value -> encoder.accept(call.run().invocation().toWrite(value)), encoder::result);
      }

      @Override
      public boolean merge(Value part) {
        if (part instanceof Encoded) {
          sink.write(part);
          return true;
        }
        return Fold.super.merge(part);
      }

      @Override
      public void end() {
        sink.finish();
      }

      @Override
      public Value result() {
        return Empty.UNIT;
      }
    };
  }

  private static WriteRequest writing(Call call) {
    Type written = call.site().argumentTypes().get(0);
    WriteRequest.Extent extent =
        Types.isLive(written)
            ? WriteRequest.Extent.STREAM
            : written.is(Types.SEQ) ? WriteRequest.Extent.SEQ : WriteRequest.Extent.VALUE;
    Format format = format(call, 1);
    Type element = Objects.requireNonNullElse(Types.element(written), written);
    if (call.value(1) instanceof NamedFile file && call.value(2) instanceof ImpliedFormat) {
      format = file.formatToKeep(call.run().io(), format, element.equals(Types.STRING));
    }
    if (call.has(0) && Some.unwrap(call.value(0)) instanceof Elements rows) {
      format = format.forTable(rows.columns());
    }
    if (format.isBinary()) {
      Format binary = format;
      format = binary.forRows(element, () -> call.run().io().onlyFileReadAs(binary));
    }
    return new WriteRequest(call.run().io(), format, call.site().span(), extent);
  }

  /** The format after the endpoint. Only a channel has none, and it ignores the one given here. */
  private static Format format(Call call, int endpoint) {
    if (!call.has(endpoint + 1)) {
      return Formats.HQL;
    }
    // The checker cannot see a channel that is passed as a mere Readable or Writable.
    if (call.value(endpoint) instanceof Channel) {
      throw call.invalid(endpoint, TransferRules.CHANNEL_FORMAT);
    }
    Value given = call.value(endpoint + 1);
    return given instanceof ImpliedFormat implied ? implied.format() : (Format) given;
  }
}
