package dev.hqlbook.value;

import dev.hqlbook.value.storage.TableRows;
import java.util.List;

/**
 * A list. It takes ownership of {@code items}, which must have random access. See {@code
 * book/language/collections.md}.
 */
public record ListValue(List<Value> items) implements Elements {
  public static final ListValue EMPTY = new ListValue(List.of());

  @Override
  public List<String> columns() {
    return items instanceof TableRows<Value> rows ? rows.columns() : List.of();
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
