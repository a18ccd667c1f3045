package dev.hqlbook.format.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches eight bytes at once in a {@code long} (SWAR, or SIMD within a register). Each test
 * returns a mask whose lowest set bit is the high bit of the first matching byte. Higher bits are
 * meaningless.
 */
public final class Swar {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Swar() {}

  public static long at(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** Marks a byte below an ASCII character. */
  public static long below(long word, int ascii) {
    return (word - ascii * EACH_BYTE) & ~word & HIGH_BITS;
  }

  public static long equalTo(long word, int ascii) {
    return below(word ^ (ascii * EACH_BYTE), 1);
  }

  public static long notAscii(long word) {
    return word & HIGH_BITS;
  }

  /** The position in its word of the first marked byte. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** How many of the first {@code length} bytes are this ASCII character. */
  public static int count(byte[] bytes, int length, int ascii) {
    int count = 0;
    int at = 0;
    for (; at <= length - Long.BYTES; at += Long.BYTES) {
      long differs = at(bytes, at) ^ (ascii * EACH_BYTE);
      count += Long.bitCount(~(((differs & ~HIGH_BITS) + ~HIGH_BITS) | differs) & HIGH_BITS);
    }
    for (; at < length; at++) {
      count += bytes[at] == ascii ? 1 : 0;
    }
    return count;
  }
}
