package dev.hqlbook.value.convert;

import dev.hqlbook.types.Contract;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/** The value of a field's default. See {@code book/language/contracts.md}. */
public record DefaultValue(Value value) implements Contract.Default {
  /** The default of a record type's field, or null if it has none. */
  public static @Nullable Value of(TypeDef def, String field) {
    return def.contract().defaults().get(field) instanceof DefaultValue known ? known.value : null;
  }
}
