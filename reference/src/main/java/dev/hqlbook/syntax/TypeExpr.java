package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.util.List;

/** A type as written. */
public sealed interface TypeExpr {
  Span span();

  record Named(String name, List<TypeExpr> arguments, Span span) implements TypeExpr {}

  record Function(List<TypeExpr> parameters, TypeExpr result, Span span) implements TypeExpr {}
}
