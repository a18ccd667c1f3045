package dev.hqlbook.types;

import static dev.hqlbook.types.Types.BOOL;
import static dev.hqlbook.types.Types.BYTES;
import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.DATE;
import static dev.hqlbook.types.Types.DATE_TIME;
import static dev.hqlbook.types.Types.DECIMAL;
import static dev.hqlbook.types.Types.DURATION;
import static dev.hqlbook.types.Types.FLOAT;
import static dev.hqlbook.types.Types.INSTANT;
import static dev.hqlbook.types.Types.INT;
import static dev.hqlbook.types.Types.STRING;

import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The predeclared traits, with their built-in impls: those that give operators, and {@code
 * Validator}. See {@code book/language/operator-traits.md}.
 */
public final class CoreTraits {
  private static final Variable T = new Variable("T", Types.ANY);

  public static final Trait ADD =
      binary("Add", "add", null, INT, FLOAT, DECIMAL, STRING, BYTES, DURATION);
  public static final Trait SUB = binary("Sub", "sub", null, INT, FLOAT, DECIMAL, DURATION);
  public static final Trait MUL = binary("Mul", "mul", null, INT, FLOAT, DECIMAL);
  public static final Trait DIV = binary("Div", "div", null, INT, FLOAT, DECIMAL);
  public static final Trait REM = binary("Rem", "rem", null, INT, FLOAT, DECIMAL);
  public static final Trait EQ =
      binary(
          "Eq", "eq", BOOL, INT, FLOAT, DECIMAL, STRING, BOOL, BYTES, DATE, DATE_TIME, INSTANT,
          DURATION);
  public static final Trait ORD =
      binary("Ord", "compare", Types.ORDERING, INT, FLOAT, DECIMAL, STRING, BYTES);
  public static final Trait INDEX = index();
  public static final Trait SLICE = slice();
  public static final Trait VALIDATOR = validator();

  public static final List<Trait> ALL =
      List.of(ADD, SUB, MUL, DIV, REM, EQ, ORD, INDEX, SLICE, VALIDATOR);

  private CoreTraits() {}

  public static @Nullable Trait named(String name) {
    for (Trait trait : ALL) {
      if (trait.name().equals(name)) {
        return trait;
      }
    }
    return null;
  }

  public static boolean isPredeclared(Trait trait) {
    return ALL.contains(trait);
  }

  /** A trait of one function of two values, which gives {@code Self} if no result is named. */
  private static Trait binary(String name, String function, @Nullable Type result, Named... types) {
    Trait trait = new Trait(name, List.of(), false);
    declare(trait, function, "other", trait.self(), result == null ? trait.self() : result);
    for (Named type : types) {
      implement(trait.def().of(), type);
    }
    return trait;
  }

  private static Trait index() {
    Trait trait = new Trait("Index", List.of(T), false);
    declare(trait, "at", "position", INT, Types.option(T));
    implement(trait.def().of(T), Types.SEQ.of(T));
    implement(trait.def().of(STRING), STRING);
    implement(trait.def().of(INT), BYTES);
    implement(trait.def().of(DATA), DATA);
    return trait;
  }

  private static Trait slice() {
    Trait trait = new Trait("Slice", List.of(), false);
    declare(trait, "slice", "range", Types.RANGE, trait.self());
    for (Named type : List.of(Types.LIST.of(T), Types.SEQ.of(T), STRING, BYTES, DATA)) {
      implement(trait.def().of(), type);
    }
    return trait;
  }

  private static Trait validator() {
    Trait trait = new Trait("Validator", List.of(), false);
    Type.Function type = new Type.Function(List.of(trait.self()), BOOL);
    trait.add(new Trait.Member("validate", List.of(), List.of("self"), type, false, null));
    return trait;
  }

  private static void declare(Trait trait, String name, String second, Type takes, Type result) {
    Type.Function type = new Type.Function(List.of(trait.self(), takes), result);
    trait.add(new Trait.Member(name, List.of(), List.of("self", second), type, false, null));
  }

  private static void implement(Named trait, Named type) {
    List<Variable> variables = type.arguments().isEmpty() ? List.of() : List.of(T);
    new Impl(variables, trait, type, null).listOn(trait.def());
  }
}
