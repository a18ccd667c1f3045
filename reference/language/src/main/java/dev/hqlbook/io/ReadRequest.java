package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.convert.Rules;
import java.nio.file.Path;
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
 * @param oneThread whether the decoder must start no thread, as under {@code --plain}
 */
public record ReadRequest(
    Io io,
    Format format,
    @Nullable Set<String> usedKeys,
    @Nullable Type as,
    Rules rules,
    @Nullable Span place,
    boolean recovers,
    boolean oneThread) {
  /** A read that no program asks for, of whole documents, which ends at a bad one. */
  public ReadRequest(Io io, Format format) {
    this(io, format, null, null, Rules.NONE, null, false, false);
  }

  /** The failure, placed at this read. A lazy read fails under whichever step consumes it. */
  public Failure placed(Failure failure) {
    return place == null ? failure : failure.at(place);
  }

  /**
   * Passes over the documents of a file, which is {@link FileAccessLog#protect protected} for them.
   */
  Supplier<DocumentCursor> passes(NamedFile endpoint, Path file, DocumentCursor.Opener input) {
    // Also now, since a write chooses its format before it runs a lazy value.
    io.filesRead().note(file, endpoint, format);
    return io.ledger()
        .protect(
            file,
            release -> {
              io.filesRead().note(file, endpoint, format);
              return new DocumentCursor(this, endpoint.path(), file, input, release);
            });
  }

  /**
   * The documents of an input, which is opened when the first is asked for.
   *
   * @param release runs once, when the pass is over
   */
  public Cursor decode(String name, Supplier<FormatInput> input, Runnable release) {
    return new DocumentCursor(this, name, null, again -> input.get(), release);
  }
}
