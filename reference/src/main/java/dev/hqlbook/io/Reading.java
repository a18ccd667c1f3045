package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.Input;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.TypedReader;
import dev.hqlbook.value.Value;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One read, as the program asks for it.
 *
 * @param usedKeys a hint to the decoder: the keys that the program names, or null
 * @param as the type to read each document as, or null to leave it as it is
 * @param place the step that reads, if a program does
 */
public record Reading(
    Io io, Format format, @Nullable Set<String> usedKeys, @Nullable Type as, @Nullable Span place) {

  /** The failure, placed at this read. A lazy read fails under whichever step consumes it. */
  Failure placed(Failure failure) {
    return place == null ? failure : failure.at(place);
  }

  /** Passes over the documents of a file, which is {@link Ledger#protect protected} for them. */
  Supplier<Cursor> passes(String name, Path file, Supplier<Input> input) {
    return io.ledger().protect(file, release -> decode(name, input, release));
  }

  /**
   * The documents of an input, which is opened when the first is asked for.
   *
   * @param release runs once, when the pass is over
   */
  Cursor decode(String name, Supplier<Input> input, Runnable release) {
    return new Documents(this, name, input, release);
  }

  private static final class Documents implements Cursor, Runnable {
    private final Reading reading;
    private final String name;
    private final Supplier<Input> input;
    private final Runnable release;
    private final @Nullable TypedReader reader;
    private @Nullable Cursor decoded;
    private long count;
    private boolean closed;

    Documents(Reading reading, String name, Supplier<Input> input, Runnable release) {
      this.reading = reading;
      this.name = name;
      this.input = input;
      this.release = release;
      this.reader = reading.as == null ? null : new TypedReader(reading.as);
      reading.io.closeAtEnd(this);
    }

    @Override
    public @Nullable Value next() {
      if (closed) {
        return null;
      }
      try {
        if (decoded == null) {
          decoded = reading.format.decode(input.get().using(reading.usedKeys));
        }
        Value document = decoded.next();
        if (document == null) {
          close();
          return null;
        }
        count++;
        return reader == null ? document : typed(reader, document);
      } catch (UncheckedIOException e) {
        throw reading.placed(OsErrors.failure(name, e));
      } catch (Failure failure) {
        throw reading.placed(failure);
      }
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        reading.io.forget(this);
        release.run();
        try {
          if (decoded != null) {
            decoded.close();
          }
        } catch (UncheckedIOException e) {
          throw reading.placed(OsErrors.failure(name, e));
        }
      }
    }

    @Override
    public void run() {
      close();
    }

    private Value typed(TypedReader typed, Value document) {
      Value value = typed.tryRead(document);
      if (value == null) {
        String what = name + ": document " + count + " does not decode as " + reading.as;
        throw new Failure(Kind.CONTRACT_VIOLATION, what + ": " + typed.faults(document));
      }
      return value;
    }
  }
}
