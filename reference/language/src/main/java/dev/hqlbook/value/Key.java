package dev.hqlbook.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a value as the key of a Java map or set, compared by {@link Equality#same}. Keys are
 * Comparable, in an order that no program sees, so that a hash table whose hashes collide uses a
 * tree and stays fast. Unequal keys tie only if an {@code impl Eq} tells them apart.
 */
public final class Key implements Comparable<Key> {
  private static final List<Hashes> TIE_BREAKS = List.of(Hashes.SECOND, Hashes.THIRD);

  private final Value value;

  /** Zero until it is asked for. */
  private long hash;

  public Key(Value value) {
    this.value = value;
  }

  public Value value() {
    return value;
  }

  /** A hash that is the same in every run. {@link #hashCode} takes only its high half. */
  public long hash() {
    long known = hash;
    if (known == 0) {
      known = Hashes.FIRST.of(value);
      hash = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key that && Equality.same(value, that.value);
  }

  @Override
  public int hashCode() {
    return (int) (hash() >>> Integer.SIZE);
  }

  @Override
  public int compareTo(Key other) {
    int order = Long.compare(hash(), other.hash());
    if (order != 0
        || (value instanceof RecordValue record && record.ownEquality(record) != null)
        || equals(other)) {
      return order;
    }
    for (Hashes hashes : TIE_BREAKS) {
      order = order != 0 ? order : Long.compare(hashes.of(value), hashes.of(other.value));
    }
    if (order != 0 || Hashes.holdsOwnEquality(value)) {
      return order;
    }
    // Opaque values have only their Java hash, so all three hashes may collide.
    return Printer.of(value).compareTo(Printer.of(other.value));
  }
}
