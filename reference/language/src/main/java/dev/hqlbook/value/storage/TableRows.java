package dev.hqlbook.value.storage;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * The rows of a list that {@code Table} made, with the column names, so that an empty table still
 * has a header. See {@code book/io/formatting.md}.
 */
public final class TableRows<E> extends AbstractList<E> implements RandomAccess {
  private final List<String> columns;
  private final List<E> rows;

  public TableRows(List<String> columns, List<E> rows) {
    this.columns = columns;
    this.rows = rows;
  }

  public List<String> columns() {
    return columns;
  }

  @Override
  public E get(int index) {
    return rows.get(index);
  }

  @Override
  public int size() {
    return rows.size();
  }
}
