package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;

/** A pattern of a {@code match} arm, in the syntax tree. */
public sealed interface Pattern {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    ANYTHING,
    LITERAL,
    NONE,
    WRAPPED,
    TYPED
  }

  Kind kind();

  Span span();

  /** A name, which takes anything; {@code _} takes it without naming it. */
  record Anything(String name, Span span) implements Pattern {
    @Override
    public Kind kind() {
      return Kind.ANYTHING;
    }
  }

  record Literal(Expr value, Span span) implements Pattern {
    @Override
    public Kind kind() {
      return Kind.LITERAL;
    }
  }

  record None(Span span) implements Pattern {
    @Override
    public Kind kind() {
      return Kind.NONE;
    }
  }

  /** {@code some(p)}, {@code ok(p)} or {@code err(p)}. */
  record Wrapped(String wrapper, Pattern inner, Span span) implements Pattern {
    @Override
    public Kind kind() {
      return Kind.WRAPPED;
    }
  }

  /** {@code Int n}. */
  record Typed(TypeExpr.Named type, String name, Span span) implements Pattern {
    @Override
    public Kind kind() {
      return Kind.TYPED;
    }
  }
}
