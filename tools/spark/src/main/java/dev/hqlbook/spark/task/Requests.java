package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.Tappable;
import dev.hqlbook.library.io.Transfers;
import dev.hqlbook.stream.Cursor;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Learns how a call of {@code source} or {@code tap} wants its documents, and reads none. */
public final class Requests implements Tappable {
  private @Nullable ReadRequest request;

  private Requests() {}

  public static ReadRequest of(Call read) {
    Requests listener = new Requests();
    Transfers.documents(Calls.with(read, 0, listener));
    return Objects.requireNonNull(listener.request);
  }

  @Override
  public Supplier<Cursor> tap(ReadRequest reading) {
    request = reading;
    return () -> Cursor.EMPTY;
  }

  @Override
  public String show() {
    return "<split>";
  }
}
