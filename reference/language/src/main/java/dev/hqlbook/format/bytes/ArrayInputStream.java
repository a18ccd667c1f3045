package dev.hqlbook.format.bytes;

import java.io.IOException;
import java.io.InputStream;

/** An {@code InputStream} whose subclass implements only the read into an array. */
public abstract class ArrayInputStream extends InputStream {
  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
