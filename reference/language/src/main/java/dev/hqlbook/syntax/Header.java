package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The name, parameters and result type of a {@code fn} or a built-in. The span is that of the name.
 */
public record Header(
    String name,
    List<TypeParameter> typeParameters,
    List<Parameter> parameters,
    TypeExpr result,
    Span span) {

  /** The written type of a bare {@code self}. */
  public static final String SELF_TYPE = "Self";

  /** Whether the first parameter is a bare {@code self}. */
  public boolean hasReceiver() {
    return !parameters.isEmpty() && parameters.get(0).name().equals("self");
  }

  public record TypeParameter(String name, @Nullable TypeExpr bound, Span span) {}

  /** A parameter. Only a built-in's may be optional, be named-only or have a default. */
  public record Parameter(
      String name,
      TypeExpr type,
      boolean variadic,
      boolean optional,
      boolean namedOnly,
      @Nullable Expr fallback,
      Span span) {}
}
