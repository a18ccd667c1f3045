package dev.hqlbook.spark.wire;

import dev.hqlbook.value.Value;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * Stands for the items of a group: it has the result of each aggregate that the program asks for.
 */
public final class Totals extends AbstractList<Value> implements RandomAccess {
  private final List<Value> results;

  public Totals(List<Value> results) {
    this.results = results;
  }

  @Override
  public Value get(int index) {
    return results.get(index);
  }

  @Override
  public int size() {
    return results.size();
  }
}
