package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Opaque;

/**
 * Values that another thread has encoded for one {@link DocumentWriter}, which takes this in place
 * of them, and writes just what it would have written for them.
 */
public interface Encoded extends Opaque {
  /** A stretch that expands past this is given up, and then written without being held. */
  int MOST_BYTES = 1 << 27;

  /** Fails a stretch that has grown too large to hold. */
  static void requireRoom(long bytes) {
    if (bytes > MOST_BYTES) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "a part has too many bytes");
    }
  }

  @Override
  default String show() {
    return "<encoded>";
  }

  /** Thrown, with nothing written, when a sink has changed its writer since they were encoded. */
  final class Stale extends RuntimeException {}
}
