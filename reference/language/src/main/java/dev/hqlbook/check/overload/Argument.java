package dev.hqlbook.check.overload;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An argument of a call. Checking it is deferred until overload resolution needs its type. */
public final class Argument {
  public final @Nullable String name;
  public final Expr syntax;
  private @Nullable Typed typed;

  public Argument(@Nullable String name, Expr syntax) {
    this.name = name;
    this.syntax = syntax;
  }

  /** A receiver or a piped input, which is checked before the call is looked at. */
  public Argument(Expr syntax, Typed typed) {
    this(null, syntax);
    this.typed = typed;
  }

  /** Whether an expression's type may depend on the type that is expected of it. */
  public static boolean isLiteral(Expr input) {
    return input instanceof Expr.ListLiteral
        || input instanceof Expr.SetLiteral
        || input instanceof Expr.DataLiteral
        || input instanceof Expr.Lambda;
  }

  /** The same argument with another value, or unchecked for null. */
  public Argument as(@Nullable Typed value) {
    Argument other = new Argument(name, syntax);
    other.typed = value;
    return other;
  }

  public boolean isChecked() {
    return typed != null;
  }

  /** Checks it, unless that is done. */
  public Typed check(ArgumentChecker checker, Type expected) {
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

  public Type type() {
    return typed().type();
  }

  public Span span() {
    return syntax.span();
  }
}
