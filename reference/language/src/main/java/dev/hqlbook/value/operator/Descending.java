package dev.hqlbook.value.operator;

import dev.hqlbook.value.Key;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/** The result of {@code desc}: a key in reverse order. See {@code book/language/ordering.md}. */
public record Descending(Value key) implements Opaque {
  @Override
  public String show() {
    return "desc(" + Printer.of(key) + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Descending that && new Key(key).equals(new Key(that.key));
  }

  @Override
  public int hashCode() {
    return new Key(key).hashCode();
  }
}
