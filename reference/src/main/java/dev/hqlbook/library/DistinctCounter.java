package dev.hqlbook.library;

import dev.hqlbook.value.Fold;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.Value;
import java.util.HashSet;
import java.util.Set;

/**
 * Counts different values by adaptive sampling: it keeps those whose hash ends in {@code level}
 * zero bits, and raises the level whenever it holds too many.
 */
final class DistinctCounter implements Fold {
  private static final int MOST_HELD = 1 << 16;

  private final Set<Key> sample = new HashSet<>();
  private int level;

  @Override
  public boolean accept(Value value) {
    Key key = new Key(value);
    if (isSampled(key) && sample.add(key) && sample.size() > MOST_HELD) {
      level++;
      sample.removeIf(held -> !isSampled(held));
    }
    return true;
  }

  @Override
  public Value result() {
    return new IntValue((long) sample.size() << level);
  }

  private boolean isSampled(Key key) {
    // Consecutive numbers have consecutive hashes, so the bits are scattered first.
    long bits = (key.hashCode() + 1L) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
    return Long.numberOfTrailingZeros(bits ^ (bits >>> 32)) >= level;
  }
}
