package dev.hqlbook.format.rewrite;

/**
 * A hash table from a scalar to the one old value that contains it, for {@link Pairing}. It uses
 * primitive arrays, since a file has millions of scalars. After too many collisions it drops an
 * entry, which may weaken a match but keeps the time linear.
 */
final class LeafIndex {
  private static final int MOST_PROBES = 8;
  private static final int MOST_SLOTS = 1 << 26;

  /** Each is 0 if free, or the high half of a hash above the owner plus one. */
  private final long[] slots;

  LeafIndex(long leaves) {
    slots = new long[(int) Math.min(leaves + leaves / 2, MOST_SLOTS) + MOST_PROBES];
  }

  /** Notes an owner. A leaf that two values have belongs to neither. */
  void add(long leaf, int owner) {
    int slot = slotOf(leaf);
    if (slot >= 0) {
      boolean alone = slots[slot] == 0 || (int) slots[slot] == owner + 1;
      slots[slot] = tag(leaf) | (alone ? owner + 1 : 0);
    }
  }

  /** The only owner, or {@link Pairing#NONE}. */
  int of(long leaf) {
    int slot = slotOf(leaf);
    return slot < 0 ? Pairing.NONE : (int) slots[slot] - 1;
  }

  /** The leaf's slot or a free one for it, or -1. */
  private int slotOf(long leaf) {
    int first = (int) ((Integer.toUnsignedLong((int) leaf) * (slots.length - MOST_PROBES)) >>> 32);
    for (int slot = first; slot < first + MOST_PROBES; slot++) {
      if (slots[slot] == 0 || tag(slots[slot]) == tag(leaf)) {
        return slot;
      }
    }
    return -1;
  }

  /** The high half, with a bit set so that a used slot is never 0. */
  private static long tag(long bits) {
    return (bits & (-1L << 32)) | Long.MIN_VALUE;
  }
}
