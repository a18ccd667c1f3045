package dev.hqlbook.library.random;

/**
 * The random generator of one call site: the key stream of ChaCha with 12 rounds. The JDK has only
 * the 20-round cipher. Every draw is specified, so that a seed gives the same results in any
 * engine. See {@code book/library/random.md}.
 */
final class ChaCha12 {
  /** "expand 32-byte k", the first four words of every ChaCha state. */
  private static final int[] CONSTANTS = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};

  private static final int WORDS = 16;
  private static final int DOUBLE_ROUNDS = 6;
  private static final long SPLIT_MIX_STEP = 0x9E3779B97F4A7C15L;
  private static final long STREAM_SALT = 0x5851F42D4C957F2DL;

  private final int[] state = new int[WORDS];
  private final int[] block = new int[WORDS];
  private long blocks;
  private int used = WORDS;

  ChaCha12(long seed, long site) {
    System.arraycopy(CONSTANTS, 0, state, 0, CONSTANTS.length);
    for (int i = 0; i < 4; i++) {
      put(4 + 2 * i, mix(seed + i * SPLIT_MIX_STEP));
    }
    put(14, mix(site) ^ mix(STREAM_SALT));
  }

  /** The next 8 bytes of the key stream, little-endian. */
  long word() {
    if (used == WORDS) {
      refill();
    }
    used += 2;
    return Integer.toUnsignedLong(block[used - 2]) | (long) block[used - 1] << Integer.SIZE;
  }

  /** A number below the unsigned {@code bound}. Discarding the lowest words removes the bias. */
  long below(long bound) {
    long least = Long.remainderUnsigned(-bound, bound);
    long word = word();
    while (Long.compareUnsigned(word, least) < 0) {
      word = word();
    }
    return Long.remainderUnsigned(word, bound);
  }

  /** The first output of SplitMix64 from the state {@code x}. */
  private static long mix(long x) {
    long z = x + SPLIT_MIX_STEP;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  private void put(int index, long value) {
    state[index] = (int) value;
    state[index + 1] = (int) (value >>> Integer.SIZE);
  }

  private void refill() {
    put(12, blocks++);
    System.arraycopy(state, 0, block, 0, WORDS);
    for (int round = 0; round < DOUBLE_ROUNDS; round++) {
      quarterRound(0, 4, 8, 12);
      quarterRound(1, 5, 9, 13);
      quarterRound(2, 6, 10, 14);
      quarterRound(3, 7, 11, 15);
      quarterRound(0, 5, 10, 15);
      quarterRound(1, 6, 11, 12);
      quarterRound(2, 7, 8, 13);
      quarterRound(3, 4, 9, 14);
    }
    for (int i = 0; i < WORDS; i++) {
      block[i] += state[i];
    }
    used = 0;
  }

  private void quarterRound(int a, int b, int c, int d) {
    addXorRotate(a, b, d, 16);
    addXorRotate(c, d, b, 12);
    addXorRotate(a, b, d, 8);
    addXorRotate(c, d, b, 7);
  }

  private void addXorRotate(int sum, int addend, int rotated, int bits) {
    block[sum] += block[addend];
    block[rotated] = Integer.rotateLeft(block[rotated] ^ block[sum], bits);
  }
}
