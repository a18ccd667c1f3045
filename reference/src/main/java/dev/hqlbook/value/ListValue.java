package dev.hqlbook.value;

import java.util.List;

/** A list. It takes over {@code items}, which must have quick access by position. */
public record ListValue(List<Value> items) implements Elements {
  public static final ListValue EMPTY = new ListValue(List.of());

  @Override
  public Cursor open() {
    return Cursor.over(items.iterator());
  }

  @Override
  public List<String> columns() {
    return items instanceof TableRows rows ? rows.columns() : List.of();
  }

  @Override
  public List<Value> toList() {
    return items;
  }

  @Override
  public ValueKind kind() {
    return ValueKind.LIST;
  }
}
