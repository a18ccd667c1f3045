package dev.hqlbook.value;

/** {@code ok(content)} or {@code err(content)}. */
public record ResultValue(boolean ok, Value content) implements Value {
  @Override
  public ValueKind kind() {
    return ValueKind.RESULT;
  }
}
