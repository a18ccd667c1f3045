package dev.hqlbook.io;

import dev.hqlbook.format.PieceWriter;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** {@code stdout} and {@code stderr}. They often share a terminal, so they take turns as one. */
public enum StandardOutput implements Writable {
  STDOUT,
  STDERR;

  @Override
  public Sink open(Writing writing) {
    return sink(writing, writing.format()::pieces);
  }

  /** As {@link Writing#open}, with pieces other than the format's usual ones. */
  public Sink open(Writing writing, Function<OutputStream, PieceWriter> pieces) {
    return writing.track(sink(writing, pieces));
  }

  @Override
  public void writeWhole(Writing writing, Value value) {
    try {
      writing.format().writeWhole(value, inTurn(writing.io()));
    } catch (IOException e) {
      throw PieceSink.ending(writing.io(), label(), e);
    }
  }

  /** Writes text at once, after all that was written before. */
  public void print(Io io, String text) {
    try {
      inTurn(io).write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw PieceSink.ending(io, label(), e);
    }
  }

  @Override
  public String show() {
    return this == STDOUT ? "stdout" : "stderr";
  }

  private String label() {
    return "<" + show() + ">";
  }

  private OutputStream inTurn(Io io) {
    io.turn(STDOUT).pass(null);
    return stream(io);
  }

  private OutputStream stream(Io io) {
    return this == STDOUT ? io.host().stdout() : io.host().stderr();
  }

  private Sink sink(Writing writing, Function<OutputStream, PieceWriter> pieces) {
    PieceSink.Destination destination = () -> pieces.apply(stream(writing.io()));
    return new PieceSink(writing, label(), writing.io().turn(STDOUT), destination);
  }
}
