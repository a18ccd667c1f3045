package dev.hqlbook.format;

import dev.hqlbook.value.StringValue;
import org.jspecify.annotations.Nullable;

/** Shares the short strings that one decoder meets again and again, such as codes and states. */
final class ShortStrings {
  private static final int LONGEST = 8;
  private static final int SLOT_BITS = 10;

  /** A string of up to eight Latin-1 characters, none of them zero, is one long. */
  private final long[] spellings = new long[1 << SLOT_BITS];

  private final @Nullable StringValue[] strings = new StringValue[1 << SLOT_BITS];

  StringValue of(char[] chars, int offset, int length) {
    if (length > LONGEST) {
      return create(chars, offset, length);
    }
    long spelling = 0;
    for (int i = offset; i < offset + length; i++) {
      if (chars[i] == 0 || chars[i] > 0xFF) {
        return create(chars, offset, length);
      }
      spelling = spelling << Byte.SIZE | chars[i];
    }
    int slot = (int) ((spelling * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    StringValue known = strings[slot];
    if (known == null || spellings[slot] != spelling) {
      known = create(chars, offset, length);
      strings[slot] = known;
      spellings[slot] = spelling;
    }
    return known;
  }

  private static StringValue create(char[] chars, int offset, int length) {
    return new StringValue(new String(chars, offset, length));
  }
}
