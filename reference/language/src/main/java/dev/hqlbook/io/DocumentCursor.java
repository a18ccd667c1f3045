package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.keys.KeyWatch;
import dev.hqlbook.io.keys.WatchedPass;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Fault;
import dev.hqlbook.value.convert.TypedReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass of a read: decodes an input, and reads each document as the wanted type. See {@code
 * book/io/reading.md} and {@code book/io/typed-reads.md}.
 */
final class DocumentCursor implements Cursor, Runnable {
  /** Opens the input. */
  interface Opener {
    /** {@code again} says that this read has opened it before, and may repeat that. */
    FormatInput open(boolean again);
  }

  private final ReadRequest reading;
  private final String name;
  private final @Nullable Path file;
  private final Opener opener;
  private final Runnable release;
  private final @Nullable TypedReader reader;
  private FileScan.@Nullable Split split;
  private boolean whole;
  private boolean again;
  private boolean spread;
  private @Nullable Cursor decoded;
  private @Nullable WatchedPass watched;
  private long count;
  private boolean closed;

  /** Whether the steps are at work on the document last given, or failed at it. */
  private boolean inHand;

  DocumentCursor(
      ReadRequest reading, String name, @Nullable Path file, Opener opener, Runnable release) {
    this.file = file;
    this.reading = reading;
    this.name = name;
    this.opener = opener;
    this.release = release;
    this.reader = reading.as() == null ? null : new TypedReader(reading.as());
    reading.io().closeAtEnd(this);
  }

  /** Says that the caller will ask for parts, or for the whole input as one part. */
  DocumentCursor inParts(FileScan.Split how, boolean asOne) {
    split = how;
    whole = asOne;
    return this;
  }

  /** Opens the input and closes it again, unread. */
  FormatInput touch() {
    try {
      FormatInput input = input();
      input.close();
      return input;
    } catch (UncheckedIOException | Failure e) {
      throw placed(e);
    }
  }

  /** Says that only the members of the documents that are arrays are used. */
  DocumentCursor spreading() {
    spread = true;
    return this;
  }

  /** Says that an earlier pass of this read was given up. */
  DocumentCursor again() {
    again = true;
    return this;
  }

  @Override
  public @Nullable Value next() {
    if (closed) {
      return null;
    }
    inHand = false;
    try {
      Cursor documents = decoded();
      for (Value document = documents.next(); document != null; document = documents.next()) {
        count++;
        show(document);
        Value value = reader == null ? document : typed(reader, document);
        if (value != null) {
          inHand = split == null;
          return value;
        }
      }
      show(null);
      close();
      return null;
    } catch (UncheckedIOException | Failure e) {
      throw placed(e);
    }
  }

  @Override
  public @Nullable Part nextPart() {
    try {
      Part part = whole ? wholePart() : decoded().nextPart();
      part = part == null || watched == null ? part : watched.watching(part);
      TypedReader typed = reader;
      return part == null || typed == null ? part : part.mapped(one -> typedInPart(typed, one));
    } catch (UncheckedIOException | Failure e) {
      throw placed(e);
    }
  }

  boolean hasSeenAllKeys() {
    return watched == null || watched.hasSeenAll();
  }

  /** Where the document in hand starts, or null if there is none. */
  @Nullable String place() {
    if (!inHand || decoded == null) {
      return null;
    }
    long line = decoded.line();
    return name + (line > 0 ? ", line " + line : ", record " + count);
  }

  @Override
  public void close() {
    inHand = false;
    abandon();
  }

  @Override
  public void abandon() {
    if (!closed) {
      closed = true;
      reading.io().forget(this);
      release.run();
      try {
        if (decoded != null) {
          decoded.close();
        }
      } catch (UncheckedIOException e) {
        throw placed(e);
      }
    }
  }

  @Override
  public void run() {
    close();
  }

  private Cursor decoded() {
    if (decoded == null) {
      FormatInput input = input().inPartsOf(split == null ? 0 : split.partBytes());
      decoded = reading.format().decode(input);
      reading.io().beginRead(this);
    }
    return decoded;
  }

  private FormatInput input() {
    FormatInput input = opener.open(again).onOneThread(reading.oneThread()).spread(spread);
    again = true;
    KeyWatch watch = reading.io().keyWatch(reading.place());
    if (watch != null) {
      watched =
          new WatchedPass(
              watch, input, () -> reading.format().decode(opener.open(true).onOneThread(true)));
    }
    if (split != null) {
      return input
          .only(split.onlyKeys())
          .bounded(split.bounds())
          .using(split.hinted() ? reading.usedKeys() : null);
    }
    return input
        .using(reading.usedKeys())
        .recovering(reading.recovers() ? this::skipUndecoded : null);
  }

  /** The bytes are fetched here, so that the other thread touches no file. */
  private Part wholePart() {
    FormatInput held = input().inMemory();
    return new Part() {
      @Override
      public Cursor open() {
        return reading.format().decode(held);
      }

      @Override
      public boolean isLast() {
        return true;
      }
    };
  }

  private void show(@Nullable Value document) {
    if (watched != null) {
      watched.saw(document);
    }
  }

  private Failure placed(RuntimeException fault) {
    if (fault instanceof UncheckedIOException e) {
      return reading.placed(OsErrors.failure(name, e));
    }
    if (file != null) {
      reading.io().filesRead().forget(file);
    }
    return reading.placed((Failure) fault);
  }

  /** Counts a document that did not decode, so that the later ones keep their numbers. */
  private void skipUndecoded(Failure failure) {
    count++;
    skip(failure);
  }

  private void skip(Failure failure) {
    reading.io().report(reading.placed(failure));
  }

  /** The document as the type, or null if it was reported and is passed over. */
  private @Nullable Value typed(TypedReader typed, Value document) {
    List<Fault> faults = new ArrayList<>();
    Value value = typed.read(document, reading.rules(), faults);
    if (value == null) {
      String what = name + ": document " + count + " does not decode as " + reading.as();
      Failure failure =
          Fault.withHelp(
              new Failure(Kind.CONTRACT_VIOLATION, what + ": " + Fault.describe(faults)), faults);
      if (!reading.recovers()) {
        throw failure;
      }
      skip(failure);
    }
    return value;
  }

  /** The document as the type. A part's failure is never shown, so it says no more. */
  private Value typedInPart(TypedReader typed, Value document) {
    Value value = typed.tryRead(document, reading.rules());
    if (value == null) {
      throw new Failure(Kind.CONTRACT_VIOLATION, "a document is not a " + typed.type());
    }
    return value;
  }
}
