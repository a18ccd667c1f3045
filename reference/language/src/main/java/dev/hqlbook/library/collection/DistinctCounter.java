package dev.hqlbook.library.collection;

import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.Value;
import java.util.HashSet;
import java.util.Set;

/**
 * Estimates the number of distinct values by adaptive sampling: it keeps those whose hash ends in
 * {@code level} zero bits, and raises the level whenever it holds too many.
 */
final class DistinctCounter implements Fold {
  private static final int MOST_HELD = 1 << 16;

  private final Set<Key> sample = new HashSet<>();
  private int level;
  private long seen;

  @Override
  public boolean accept(Value value) {
    seen++;
    Key key = new Key(value);
    if (isSampled(key) && sample.add(key) && sample.size() > MOST_HELD) {
      level++;
      sample.removeIf(held -> !isSampled(held));
    }
    return true;
  }

  @Override
  public Value result() {
    // The true number lies between what was once held and what was seen.
    double estimate = Math.min(Math.scalb((double) sample.size(), level), (double) seen);
    return new IntValue(level == 0 ? sample.size() : Math.max((long) estimate, MOST_HELD + 1));
  }

  private boolean isSampled(Key key) {
    return Long.numberOfTrailingZeros(key.hash()) >= level;
  }
}
