package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One write, as the program asks for it. See {@code book/io/writing.md}.
 *
 * @param place the step that writes, if a program does
 * @param extent what the type of the written value says of it
 */
public record WriteRequest(Io io, Format format, @Nullable Span place, Extent extent) {
  public WriteRequest {
    format = extent == Extent.STREAM ? format.forStream() : format;
  }

  /** How much there is to write. */
  public enum Extent {
    /** A List, or any other value that is complete. */
    VALUE,
    /** A Seq, such as the documents of a file. */
    SEQ,
    /** A Stream, which may not end. */
    STREAM
  }

  /** Whether the values are sure to end. */
  public boolean finite() {
    return extent != Extent.STREAM;
  }

  /** The failure, placed at this write. Flushes and timers need it, as they run under a read. */
  public Failure placed(Failure failure) {
    return place == null ? failure : failure.at(place);
  }

  /** Begins the write. If the evaluation ends before it is finished, it is abandoned. */
  public Sink open(Writable endpoint) {
    Sink sink = endpoint.open(this);
    if (!(endpoint instanceof StandardOutput || endpoint instanceof Channel)) {
      io.fileWrites().begin(this);
    }
    return track(sink);
  }

  /** Writes one completed value. */
  public void whole(Writable endpoint, Value value) {
    endpoint.writeWhole(this, value);
    io.fileWrites().end(this);
  }

  Sink track(Sink sink) {
    Tracked tracked = new Tracked(this, sink);
    io.closeAtEnd(tracked);
    return tracked;
  }

  private static final class Tracked implements Sink, Runnable {
    private final WriteRequest writing;
    private final Sink sink;

    Tracked(WriteRequest writing, Sink sink) {
      this.writing = writing;
      this.sink = sink;
    }

    @Override
    public void write(Value value) {
      try {
        sink.write(value);
      } catch (Failure failure) {
        throw writing.placed(failure);
      }
      writing.io.waiting().tick();
    }

    @Override
    public @Nullable Fold encoder() {
      return sink.encoder();
    }

    @Override
    public void finish() {
      end(sink::finish);
    }

    @Override
    public void abandon() {
      end(sink::abandon);
    }

    @Override
    public void run() {
      abandon();
    }

    private void end(Runnable ending) {
      writing.io.forget(this);
      writing.io.fileWrites().end(writing);
      try {
        ending.run();
      } catch (Failure failure) {
        throw writing.placed(failure);
      }
    }
  }
}
