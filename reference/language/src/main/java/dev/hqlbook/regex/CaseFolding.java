package dev.hqlbook.regex;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Unicode's simple case folding, as rings of the code points that differ only in case. */
final class CaseFolding {
  private static final int KELVIN_SIGN = 0x212A;
  private static final int LONG_S = 0x17F;

  private CaseFolding() {}

  /** The next code point in the ring, which is itself if it has no other case. */
  static int next(int codePoint) {
    // ASCII's rings are spelt out, so that ASCII text never builds the table.
    return switch (codePoint) {
      case 'k' -> KELVIN_SIGN;
      case KELVIN_SIGN -> 'K';
      case 's' -> LONG_S;
      case LONG_S -> 'S';
      default -> {
        if (codePoint >= 0x80) {
          yield Rings.NEXT.getOrDefault(codePoint, codePoint);
        }
        yield Character.isLetter(codePoint) ? codePoint ^ 0x20 : codePoint;
      }
    };
  }

  /** Adds the other cases of every member. */
  static void close(BitSet members) {
    for (int member = members.nextSetBit(0);
        member >= 0 && member < Rings.CASED_END;
        member = members.nextSetBit(member + 1)) {
      for (int variant = next(member); variant != member; variant = next(variant)) {
        members.set(variant);
      }
    }
  }

  private static final class Rings {
    /** No later plane has a letter with case. */
    static final int CASED_END = 0x20000;

    static final Map<Integer, Integer> NEXT = build();

    private static Map<Integer, Integer> build() {
      Map<Integer, Integer> next = new HashMap<>();
      for (int codePoint = 0x80; codePoint < CASED_END; codePoint++) {
        int folded = Character.toLowerCase(Character.toUpperCase(codePoint));
        // This also leaves out Turkish İ and ı, which Unicode does not fold to i.
        if (folded != codePoint && folded >= 0x80) {
          next.put(codePoint, next.getOrDefault(folded, folded));
          next.put(folded, codePoint);
        }
      }
      return next;
    }
  }
}
