package dev.hqlbook.value;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * The items of a list that {@code Table} made, with its columns, which no row may be left to tell.
 */
public final class TableRows extends AbstractList<Value> implements RandomAccess {
  private final List<String> columns;
  private final List<Value> rows;

  public TableRows(List<String> columns, List<Value> rows) {
    this.columns = columns;
    this.rows = rows;
  }

  List<String> columns() {
    return columns;
  }

  @Override
  public Value get(int index) {
    return rows.get(index);
  }

  @Override
  public int size() {
    return rows.size();
  }
}
