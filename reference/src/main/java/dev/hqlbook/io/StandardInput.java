package dev.hqlbook.io;

import dev.hqlbook.format.Input;
import dev.hqlbook.value.Cursor;
import java.io.InputStream;
import java.util.function.Supplier;

/** {@code stdin}. */
public enum StandardInput implements Tappable {
  STDIN;

  /** What messages call it. */
  public static final String NAME = "<stdin>";

  /** Its bytes, undecoded. */
  public InputStream bytes(Io io) {
    return io.stdin().open();
  }

  @Override
  public Supplier<Cursor> tap(Reading reading) {
    return () -> reading.decode(NAME, () -> Input.of(NAME, bytes(reading.io())), () -> {});
  }

  @Override
  public String show() {
    return "stdin";
  }
}
