package dev.hqlbook.io;

import dev.hqlbook.host.FileOutput;
import java.io.IOException;
import java.io.OutputStream;

/** Takes back a write that fails half way, so that a full disk leaves no torn document. */
public final class WholeWrites extends OutputStream {
  private final FileOutput out;

  public WholeWrites(FileOutput out) {
    this.out = out;
  }

  @Override
  public void write(int unit) throws IOException {
    out.write(unit);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    long before = out.size();
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      // Had it grown by more, another process would be appending too.
      if (out.size() > before && out.size() < before + length) {
        out.truncate(before);
      }
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
