package dev.hqlbook.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches eight bytes at once in a {@code long} (SWAR, or SIMD within a register). Each test
 * returns a mask whose lowest set bit is the high bit of the first matching byte. Higher bits are
 * meaningless.
 */
final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Words() {}

  static long at(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** Marks a byte below an ASCII character. */
  static long below(long word, int ascii) {
    return (word - ascii * EACH_BYTE) & ~word & HIGH_BITS;
  }

  static long equalTo(long word, int ascii) {
    return below(word ^ (ascii * EACH_BYTE), 1);
  }

  static long notAscii(long word) {
    return word & HIGH_BITS;
  }

  /** The position in its word of the first marked byte. */
  static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }
}
