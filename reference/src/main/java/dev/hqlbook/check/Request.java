package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call in any of its forms, with a piped input or a receiver as the first argument.
 *
 * @param span the name through the closing parenthesis
 * @param whole the call with its input or receiver
 * @param declared the declared type that the call is the whole value of, or null
 */
record Request(
    Form form,
    Expr.Name callee,
    List<Argument> arguments,
    Span span,
    Span whole,
    Type expected,
    @Nullable Type declared) {

  enum Form {
    /** {@code f(x)}. */
    PLAIN,
    /** {@code x | f}. */
    PIPED,
    /** {@code x.f()}. */
    DOTTED
  }

  /** The read of a built-in field. */
  Request(String name, List<Argument> input, Span span, Type expected) {
    this(Form.DOTTED, new Expr.Name(name, List.of(), span), input, span, span, expected, null);
  }

  /** The same call with other arguments. */
  Request with(List<Argument> others) {
    return new Request(form, callee, others, span, whole, expected, declared);
  }

  String name() {
    return callee.name();
  }
}
