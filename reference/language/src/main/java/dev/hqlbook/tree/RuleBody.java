package dev.hqlbook.tree;

import dev.hqlbook.types.Contract;
import java.util.List;

/**
 * The code of one rule of a contract: a function of the fields that the rule names. See {@code
 * book/language/contracts.md}.
 */
public record RuleBody(Contract.Rule rule, List<Input> inputs, Typed.Function function) {
  /** What a rule takes from a field. */
  public enum Use {
    /** The field as it is, which for an optional one is an Option. */
    VALUE,
    /** The content of an optional field. Without one, the rule holds. */
    CONTENT,
    /** Whether an optional field is present. */
    PRESENCE
  }

  /** A variable of the function, and the field that fills it. */
  public record Input(Variable variable, String field, Use use) {}
}
