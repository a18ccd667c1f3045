package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Fault;
import dev.hqlbook.value.convert.Rules;
import dev.hqlbook.value.convert.TypedReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One read, as the program asks for it. See {@code book/io/reading.md}.
 *
 * @param usedKeys a hint to the decoder: the keys that the program names, or null
 * @param as the type to read each document as, or null to leave it as it is
 * @param rules runs the rules of the contracts in that type
 * @param place the step that reads, if a program does
 * @param recovers whether a bad document is reported and passed over, and does not end the read
 */
public record ReadRequest(
    Io io,
    Format format,
    @Nullable Set<String> usedKeys,
    @Nullable Type as,
    Rules rules,
    @Nullable Span place,
    boolean recovers) {
  /** A read that no program asks for, of whole documents, which ends at a bad one. */
  public ReadRequest(Io io, Format format) {
    this(io, format, null, null, Rules.NONE, null, false);
  }

  /** The failure, placed at this read. A lazy read fails under whichever step consumes it. */
  public Failure placed(Failure failure) {
    return place == null ? failure : failure.at(place);
  }

  /**
   * Passes over the documents of a file, which is {@link FileAccessLog#protect protected} for them.
   */
  Supplier<Cursor> passes(NamedFile endpoint, Path file, Supplier<FormatInput> input) {
    return io.ledger()
        .protect(
            file,
            release -> {
              io.filesRead().note(file, endpoint, format);
              return new Documents(this, endpoint.path(), file, input, release);
            });
  }

  /**
   * The documents of an input, which is opened when the first is asked for.
   *
   * @param release runs once, when the pass is over
   */
  public Cursor decode(String name, Supplier<FormatInput> input, Runnable release) {
    return new Documents(this, name, null, input, release);
  }

  private static final class Documents implements Cursor, Runnable {
    private final ReadRequest reading;
    private final String name;
    private final @Nullable Path file;
    private final Supplier<FormatInput> input;
    private final Runnable release;
    private final @Nullable TypedReader reader;
    private @Nullable Cursor decoded;
    private long count;
    private boolean closed;

    Documents(
        ReadRequest reading,
        String name,
        @Nullable Path file,
        Supplier<FormatInput> input,
        Runnable release) {
      this.file = file;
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
          FormatInput bytes = input.get().using(reading.usedKeys);
          decoded =
              reading.format.decode(
                  bytes.recovering(reading.recovers ? this::skipUndecoded : null));
        }
        for (Value document = decoded.next(); document != null; document = decoded.next()) {
          count++;
          Value value = reader == null ? document : typed(reader, document);
          if (value != null) {
            return value;
          }
        }
        close();
        return null;
      } catch (UncheckedIOException e) {
        throw reading.placed(OsErrors.failure(name, e));
      } catch (Failure failure) {
        if (file != null) {
          reading.io.filesRead().forget(file);
        }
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

    /** Counts a document that did not decode, so that the later ones keep their numbers. */
    private void skipUndecoded(Failure failure) {
      count++;
      skip(failure);
    }

    private void skip(Failure failure) {
      reading.io.report(reading.placed(failure));
    }

    /** The document as the type, or null if it was reported and is passed over. */
    private @Nullable Value typed(TypedReader typed, Value document) {
      List<Fault> faults = new ArrayList<>();
      Value value = typed.read(document, reading.rules, faults);
      if (value == null) {
        String what = name + ": document " + count + " does not decode as " + reading.as;
        Failure failure =
            Fault.withHelp(
                new Failure(Kind.CONTRACT_VIOLATION, what + ": " + Fault.describe(faults)), faults);
        if (!reading.recovers) {
          throw failure;
        }
        skip(failure);
      }
      return value;
    }
  }
}
