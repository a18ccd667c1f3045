package dev.hqlbook.types;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The defaults and rules of a record type, inherited ones included. See {@code
 * book/language/contracts.md}.
 *
 * @param defaults by field name
 * @param rules in the order in which they run
 */
public record Contract(Map<String, Default> defaults, List<Rule> rules) {
  /** That of a type which is no contract. */
  public static final Contract NONE = new Contract(Map.of(), List.of());

  /** A field's default value. It is opaque here, because types know nothing of values. */
  public interface Default {}

  /**
   * A rule as messages describe it. Its code belongs to the running program.
   *
   * @param owner the type that wrote it
   * @param label its name, its position or its validator field
   * @param named whether it has an {@code as}
   * @param field the field, for the check that a validator field stands for
   */
  public record Rule(
      TypeDef owner,
      String label,
      boolean named,
      String text,
      boolean warns,
      @Nullable String field) {
    /** Its name in a violation, such as {@code Loan.2}. */
    public String identity() {
      return owner + "." + label;
    }
  }
}
