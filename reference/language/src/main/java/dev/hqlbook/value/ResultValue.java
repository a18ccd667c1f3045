package dev.hqlbook.value;

/** A Result: {@code ok(content)} or {@code err(content)}. See {@code book/language/options.md}. */
public record ResultValue(boolean ok, Value content) implements Value {
  @Override
  public ValueKind kind() {
    return ValueKind.RESULT;
  }
}
