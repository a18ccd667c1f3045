package dev.hqlbook.value;

/** A value in a Java hash table, under HQL's equality. */
public record Key(Value value) implements Comparable<Key> {
  @Override
  public boolean equals(Object other) {
    return other instanceof Key that && Equality.equal(value, that.value);
  }

  @Override
  public int hashCode() {
    return Equality.hash(value);
  }

  /** Orders only strings, which is enough to keep a table quick when their hashes collide. */
  @Override
  public int compareTo(Key other) {
    Value left = Some.unwrap(value);
    Value right = Some.unwrap(other.value);
    return left instanceof StringValue a && right instanceof StringValue b
        ? a.value().compareTo(b.value())
        : Boolean.compare(left instanceof StringValue, right instanceof StringValue);
  }
}
