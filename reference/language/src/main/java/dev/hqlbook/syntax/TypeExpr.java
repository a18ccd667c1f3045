package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.util.List;

/** A type in the syntax tree, before its names are resolved. */
public sealed interface TypeExpr {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    NAMED,
    FUNCTION
  }

  Kind kind();

  Span span();

  record Named(String name, List<TypeExpr> arguments, Span span) implements TypeExpr {
    @Override
    public Kind kind() {
      return Kind.NAMED;
    }
  }

  record Function(List<TypeExpr> parameters, TypeExpr result, Span span) implements TypeExpr {
    @Override
    public Kind kind() {
      return Kind.FUNCTION;
    }
  }
}
