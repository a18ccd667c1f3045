package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A named list of values that lasts one evaluation. See {@code book/io/channels.md}. */
public record Channel(String name, Type element) implements Tappable, Writable {
  private static final int CAPACITY = 1_000_000;

  /** What the channels of one name hold. */
  record Store(Type element, List<Value> values) {}

  /** The channel of this name, which must not be known with another element type. */
  public static Channel named(Io io, String name, Type element) {
    Channel channel = new Channel(name, element);
    channel.values(io);
    return channel;
  }

  /** All that was written so far. */
  public List<Value> snapshot(Io io) {
    return List.copyOf(values(io));
  }

  @Override
  public Supplier<Cursor> tap(ReadRequest reading) {
    List<Value> values = values(reading.io());
    int start = values.size();
    return () ->
        new Cursor() {
          private int position = start;

          @Override
          public @Nullable Value next() {
            return position < values.size() ? values.get(position++) : null;
          }
        };
  }

  @Override
  public Sink open(WriteRequest writing) {
    List<Value> values = values(writing.io());
    return new Sink() {
      @Override
      public void write(Value value) {
        if (values.size() == CAPACITY) {
          throw new Failure(
              Kind.LIMIT_EXCEEDED, holds() + CAPACITY + " values, as many as one scope keeps");
        }
        values.add(value);
      }

      @Override
      public void finish() {}

      @Override
      public void abandon() {}
    };
  }

  @Override
  public String show() {
    return "Channel<" + element + ">(" + Printer.quoted(name) + ")";
  }

  private List<Value> values(Io io) {
    Store store = io.channels().computeIfAbsent(name, n -> new Store(element, new ArrayList<>()));
    if (!store.element.equals(element)) {
      throw new Failure(
          Kind.INVALID_ARGUMENT,
          holds() + store.element + ", so it is not also a Channel<" + element + ">");
    }
    return store.values;
  }

  private String holds() {
    return "the channel " + Printer.quoted(name) + " holds ";
  }
}
