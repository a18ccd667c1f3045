package dev.hqlbook.format.json;

import dev.hqlbook.format.bytes.Swar;
import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.value.StringValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Interns the short strings that one decoder sees repeatedly, such as codes and states. */
final class ShortStrings {
  private static final int SLOT_BITS = 8;

  /** A string of up to eight bytes, none of them zero, is one long. */
  private final long[] spellings = new long[1 << SLOT_BITS];

  private final @Nullable StringValue[] strings = new StringValue[1 << SLOT_BITS];

  /** The string of at most eight unescaped bytes, which start at least eight before the end. */
  StringValue of(byte[] bytes, int from, int length) {
    long spelling = length == 0 ? 0 : Swar.at(bytes, from) << (Long.SIZE - Byte.SIZE * length);
    int slot =
        (int) ((Long.reverseBytes(spelling) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    StringValue known = strings[slot];
    if (known == null || spellings[slot] != spelling) {
      known = JsonString.of(Arrays.copyOfRange(bytes, from, from + length));
      strings[slot] = known;
      spellings[slot] = spelling;
    }
    return known;
  }
}
