package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The endpoints {@code stdout} and {@code stderr}. Writes to the two keep their order, as they
 * often share a terminal. See {@code book/io/writing.md}.
 */
public enum StandardOutput implements Writable {
  STDOUT,
  STDERR;

  @Override
  public Sink open(WriteRequest writing) {
    return sink(writing, writing.format()::writer);
  }

  /** As {@link WriteRequest#open}, with pieces other than the format's usual ones. */
  public Sink open(WriteRequest writing, Function<OutputStream, DocumentWriter> pieces) {
    return writing.track(sink(writing, pieces));
  }

  @Override
  public void writeWhole(WriteRequest writing, Value value) {
    try {
      writing.format().writeWhole(value, inTurn(writing.io(), writing));
    } catch (IOException e) {
      throw OsErrors.failure(label(), e);
    }
  }

  /** Writes text at once, after all that was written before. */
  public void print(Io io, String text) {
    try {
      inTurn(io, null).write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw OsErrors.failure(label(), e);
    }
  }

  @Override
  public String show() {
    return this == STDOUT ? "stdout" : "stderr";
  }

  private String label() {
    return "<" + show() + ">";
  }

  private OutputStream inTurn(Io io, @Nullable WriteRequest writing) {
    io.turn(STDOUT).pass(null);
    return stream(io, writing);
  }

  private OutputStream stream(Io io, @Nullable WriteRequest writing) {
    return this == STDOUT ? new ToReader(io, writing) : io.host().stderr();
  }

  private Sink sink(WriteRequest writing, Function<OutputStream, DocumentWriter> pieces) {
    DocumentSink.Destination destination = () -> pieces.apply(stream(writing.io(), writing));
    return new DocumentSink(writing, label(), writing.io().turn(STDOUT), destination);
  }

  /** Standard output, whose reader may go away. What is written after that is dropped. */
  private static final class ToReader extends OutputStream {
    private final Io io;
    private final @Nullable WriteRequest writing;
    private boolean gone;

    ToReader(Io io, @Nullable WriteRequest writing) {
      this.io = io;
      this.writing = writing;
    }

    @Override
    public void write(int unit) throws IOException {
      write(new byte[] {(byte) unit}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        if (!gone) {
          io.host().stdout().write(bytes, offset, length);
          return;
        }
      } catch (IOException e) {
        if (io.host().stopRequested()) {
          throw new Stopped();
        } else if (!OsErrors.isBrokenPipe(e)) {
          throw e;
        }
        gone = true;
      }
      try {
        io.fileWrites().goOnWithoutReader(writing == null || writing.finite());
      } catch (Failure failure) {
        throw writing == null ? failure : writing.placed(failure);
      }
    }
  }
}
