package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;

/** What an arm of a {@code match} asks of its subject. */
public sealed interface Pattern {
  Span span();

  /** A name, which takes anything; {@code _} takes it without naming it. */
  record Anything(String name, Span span) implements Pattern {}

  record Literal(Expr value, Span span) implements Pattern {}

  record None(Span span) implements Pattern {}

  /** {@code some(p)}, {@code ok(p)} or {@code err(p)}. */
  record Wrapped(String wrapper, Pattern inner, Span span) implements Pattern {}

  /** {@code Int n}. */
  record Typed(TypeExpr.Named type, String name, Span span) implements Pattern {}
}
