package dev.hqlbook.host;

import java.io.Closeable;
import java.io.IOException;

/** Bytes that arrive over time. Reading never blocks; {@link Host#await} does. */
public interface Feed extends Closeable {
  /**
   * Copies bytes that have already arrived.
   *
   * @return how many were copied, 0 if none is there yet, or -1 at the end
   */
  int read(byte[] buffer, int offset, int length) throws IOException;

  @Override
  default void close() throws IOException {}
}
