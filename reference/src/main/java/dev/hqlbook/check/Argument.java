package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An argument of a call. Checking it is deferred until overload resolution needs its type. */
final class Argument {
  final @Nullable String name;
  final Expr syntax;
  private @Nullable Typed typed;

  Argument(@Nullable String name, Expr syntax) {
    this.name = name;
    this.syntax = syntax;
  }

  /** A receiver or a piped input, which is checked before the call is looked at. */
  Argument(Expr syntax, Typed typed) {
    this(null, syntax);
    this.typed = typed;
  }

  boolean isChecked() {
    return typed != null;
  }

  /** Checks it, unless that is done. */
  Typed check(ArgumentChecker checker, Type expected) {
    if (typed == null) {
      typed = checker.check(syntax, expected);
    }
    return typed;
  }

  void replace(@Nullable Typed other) {
    typed = other;
  }

  Typed typed() {
    return Objects.requireNonNull(typed);
  }

  Type type() {
    return typed().type();
  }

  Span span() {
    return syntax.span();
  }
}
