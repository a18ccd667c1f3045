package dev.hqlbook.check.overload;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Signature.Callee;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;

/** Builds the errors for an argument of the wrong type. */
public final class ArgumentErrors {
  private ArgumentErrors() {}

  /** The error for an argument of the wrong type, worded for the kind of callee. */
  public static Failure wrongType(
      Signature signature, String parameter, Type wanted, Argument argument) {
    Type given = argument.type();
    if (wanted.is(Types.LIKE) && Comparability.hasNoEquality(given)) {
      return mismatch(given + " cannot be compared", argument.span());
    }
    String message =
        switch (signature.callee()) {
          case CONSTRUCTOR ->
              "`%s` of `%s` is %s, and this is %s"
                  .formatted(parameter, signature.name(), wanted, given);
          case FUNCTION ->
              "this argument is %s, and %s takes %s"
                  .formatted(
                      given,
                      parameter.isEmpty() ? "the function" : "parameter `" + parameter + "`",
                      wanted);
          case BUILT_IN ->
              "`%s` argument `%s` needs %s"
                  .formatted(signature.name(), parameter, contrast(wanted, given));
        };
    return mismatch(message, argument.span());
  }

  /** {@code A, not B}. Of a function that takes the right parameters, only the result. */
  private static String contrast(Type wanted, Type given) {
    if (wanted instanceof Type.Function function
        && given instanceof Type.Function actual
        && actual.isSubtypeOf(new Type.Function(function.parameters(), Types.ANY))) {
      return contrast(function.result(), actual.result());
    }
    return (wanted.is(Types.LIKE) ? wanted.parts().get(0) : wanted) + ", not " + given;
  }

  static Failure outOfBounds(Signature signature, Type.Variable variable, Type actual, Span span) {
    boolean ordersElements =
        signature.callee() == Callee.BUILT_IN
            && variable.equals(Types.element(signature.input()))
            && Types.INT.isSubtypeOf(variable.bound())
            && !Types.BOOL.isSubtypeOf(variable.bound());
    return ordersElements
        ? mismatch(
            "`%s` needs elements with an order of their own, and %s has none; "
                    .formatted(signature.name(), actual)
                + "sort with an explicit key first",
            span)
        : TypeErrors.outOfBounds(signature.name(), variable, actual, span);
  }
}
