package dev.hqlbook.check.overload;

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
public record CallRequest(
    Form form,
    Expr.Name callee,
    List<Argument> arguments,
    Span span,
    Span whole,
    Type expected,
    @Nullable Type declared) {

  public enum Form {
    /** {@code f(x)}. */
    PLAIN,
    /** {@code x | f}. */
    PIPED,
    /** {@code x.f()}. */
    DOTTED
  }

  /** The read of a built-in field. */
  public CallRequest(String name, List<Argument> input, Span span, Type expected) {
    this(Form.DOTTED, new Expr.Name(name, List.of(), span), input, span, span, expected, null);
  }

  /** The same call with other arguments. */
  public CallRequest with(List<Argument> others) {
    return new CallRequest(form, callee, others, span, whole, expected, declared);
  }

  public String name() {
    return callee.name();
  }
}
