package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. Grouping parentheses leave no node, and are not in its span. */
public sealed interface Expr {
  Span span();

  record IntLiteral(long value, Span span) implements Expr {}

  record FloatLiteral(double value, Span span) implements Expr {}

  record DecimalLiteral(BigDecimal value, Span span) implements Expr {}

  record StringLiteral(String value, Span span) implements Expr {}

  record BoolLiteral(boolean value, Span span) implements Expr {}

  /** {@code total}, or with type arguments {@code List<Int>}. */
  record Name(String name, List<TypeExpr> typeArguments, Span span) implements Expr {}

  /** {@code +} or {@code *} passed as an argument. */
  record OperatorName(Operator operator, Span span) implements Expr {}

  record ListLiteral(List<Expr> elements, Span span) implements Expr {}

  record SetLiteral(List<Expr> elements, Span span) implements Expr {}

  /** {@code {key: value}}, or with no entries {@code {:}}. */
  record DataLiteral(List<Entry> entries, Span span) implements Expr {}

  record Lambda(List<LambdaParameter> parameters, Expr body, Span span) implements Expr {}

  record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {}

  record Not(Expr operand, Span span) implements Expr {}

  record Given(Expr value, Expr condition, @Nullable Expr otherwise, Span span) implements Expr {}

  record Match(Expr subject, List<Arm> arms, Span span) implements Expr {}

  /** {@code receiver.name}; as a callee, a receiver call. */
  record Field(Expr receiver, String name, Span nameSpan, Span span) implements Expr {}

  record Call(Expr callee, List<Argument> arguments, Span span) implements Expr {}

  record Index(Expr receiver, Expr position, Span span) implements Expr {}

  record Slice(Expr receiver, @Nullable Expr from, @Nullable Expr to, Span span) implements Expr {}

  record Pipe(Expr input, Expr step, Span span) implements Expr {}

  /** {@code input | tee name = branch}. Each step of the branch is a pipe from a {@link Hole}. */
  record Tee(Expr input, String name, List<Expr> branch, Span span) implements Expr {}

  /** The value that reaches a step of a tee branch. */
  record Hole(Span span) implements Expr {}

  record Entry(String key, Span keySpan, Expr value) {}

  record LambdaParameter(String name, @Nullable TypeExpr type, Span span) {}

  record Arm(Pattern pattern, @Nullable Expr guard, Expr body) {}

  record Argument(@Nullable String name, Expr value) {}
}
