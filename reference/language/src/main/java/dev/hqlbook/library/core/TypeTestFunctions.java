package dev.hqlbook.library.core;

import dev.hqlbook.builtin.Family;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.TypeTest;

/**
 * Built-ins that test the type of a value. The checker turns the named type into a {@link
 * TypeTest}. See {@code book/language/unions.md}.
 */
public final class TypeTestFunctions {
  private TypeTestFunctions() {}

  public static Family family() {
    Family family = new Family("Type tests");
    family.function(
        "is<T, U>(value: T, type: Type<U>): Bool",
        "Whether the value is of the type, or is Data that reads as it.",
        call ->
            BoolValue.of(
                ((TypeTest) call.value(1)).narrow(call.value(0), call.run().rules()) != null));
    family
        .stage(
            "of_type<T, U>(values: $<T>, type: Type<U>): $<U>",
            "The elements for which `is(type)` holds, as that type.",
            call -> {
              TypeTest test = (TypeTest) call.value(1);
              return next ->
                  value -> {
                    Value narrowed = test.narrow(value, call.run().rules());
                    return narrowed == null || next.accept(narrowed);
                  };
            })
        .over("List", "Seq", "Set", "Collection", "Stream");
    return family;
  }
}
