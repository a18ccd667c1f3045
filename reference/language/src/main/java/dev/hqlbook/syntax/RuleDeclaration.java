package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code require}, {@code warn …} or {@code validate …} in a record's body, as written. See
 * {@code book/language/contracts.md}.
 *
 * @param condition for {@code validate f with g}, the name {@code f}
 * @param validator for {@code validate f with g}, the name {@code g}
 * @param name the name after {@code as}
 * @param text the rule up to its {@code as}, on one line
 * @param mentions every name in the condition, with its {@code ?} if it has one
 */
public record RuleDeclaration(
    boolean warns,
    Expr condition,
    Expr.@Nullable Name validator,
    Expr.@Nullable Name name,
    String text,
    List<Expr.Name> mentions,
    Span span) {
  /** The name that {@code field?} has where it is the content of an optional field. */
  public static String content(String field) {
    return field + "?";
  }

  /** The name that {@code field?} has where it tests presence. No program can write it. */
  public static String presence(String field) {
    return "$" + content(field);
  }

  /** The field that a mentioned name is of. */
  public static String field(Expr.Name mention) {
    return mention.name().replace("?", "");
  }

  /** An expression as a condition or an operand of a connective, where {@code f?} is a test. */
  static Expr asCondition(Expr operand) {
    return operand instanceof Expr.Name name
            && name.name().endsWith("?")
            && !name.name().startsWith("$")
        ? new Expr.Name(presence(field(name)), List.of(), name.span())
        : operand;
  }
}
