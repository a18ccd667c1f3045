package dev.hqlbook.io;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.stream.Cursor;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Supplier;

/** {@code stdin}. See {@code book/io/reading.md}. */
public enum StandardInput implements Tappable {
  STDIN;

  /** What messages call it. */
  public static final String NAME = "<stdin>";

  /** Its bytes, undecoded. */
  public InputStream bytes(Io io) {
    return io.stdin().open();
  }

  @Override
  public Supplier<Cursor> tap(ReadRequest reading) {
    Supplier<FormatInput> input = () -> FormatInput.of(NAME, bytes(reading.io()));
    Path file = reading.io().host().inputFile();
    if (file == null) {
      reading.io().fileWrites().noteLiveInput();
      return () -> reading.decode(NAME, input, () -> {});
    }
    return reading.passes(
            new NamedFile(NAME, Compression.NONE, null, false), file, again -> input.get())
        ::get;
  }

  @Override
  public String show() {
    return "stdin";
  }
}
