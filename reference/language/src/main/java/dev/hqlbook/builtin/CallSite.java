package dev.hqlbook.builtin;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A call of a built-in as its {@link TypingRule} sees it. Arguments go by their parameter's
 * position.
 */
public interface CallSite {
  /** The built-in's name. */
  String name();

  /** The name through the closing parenthesis, without a piped input. */
  Span span();

  /** Whether the call gives this argument. The other accessors need one that it gives. */
  boolean has(int parameter);

  Type type(int parameter);

  /** Where the argument is written. */
  Span span(int parameter);

  /** What the argument is, with its names resolved. */
  Resolved resolved(int parameter);

  /** The result by the signature. Only a rule that refines may ask. */
  Type result();

  /** The declared type of the binding or function whose whole value this call is, or null. */
  @Nullable Type declared();

  /** How the program is being run. */
  RunOptions invocation();

  /** Throws the usual type error unless the argument's type is a subtype of {@code expected}. */
  void require(int parameter, Type expected);

  /** Fills in an argument that the call leaves out. */
  void supply(int parameter, Value value, Type type);

  /** Says that this call may read standard input, so the checker can see if it is read twice. */
  void readsStandardInput();

  /** A {@code type-mismatch} to throw. */
  default Failure mismatch(String message, Span place) {
    return new Failure(Kind.TYPE_MISMATCH, message, place);
  }
}
