package dev.hqlbook.check.overload;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Signature.Callee;
import dev.hqlbook.tree.Signature.Parameter;
import dev.hqlbook.types.TypeErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds the arguments of a call to parameters, by position and by name. See {@code
 * book/language/functions.md}.
 */
public final class ArgumentBinding {
  /** An argument with the position of its parameter. */
  public record Placed(Argument argument, int position) {}

  private final Signature signature;
  private final CallRequest request;
  private final List<Placed> placed = new ArrayList<>();
  private final boolean[] filled;

  /** Why the arguments do not go with the parameters, if they do not. */
  public final @Nullable Failure refusal;

  ArgumentBinding(Signature signature, CallRequest request) {
    this.signature = signature;
    this.request = request;
    this.filled = new boolean[signature.parameters().size()];
    this.refusal = place();
  }

  /** The arguments, in the order in which they are written. */
  public List<Placed> all() {
    return placed;
  }

  /** The first argument of a parameter, or null. */
  public @Nullable Argument at(int position) {
    for (Placed each : placed) {
      if (each.position == position) {
        return each.argument;
      }
    }
    return null;
  }

  private @Nullable Failure place() {
    int next = 0;
    for (Argument argument : request.arguments()) {
      String name = argument.name;
      if (name != null && signature.callee() == Callee.FUNCTION) {
        return mismatch("a function value takes its arguments by position", argument.span());
      }
      int position = name != null ? signature.indexOf(name) : next++;
      if (name == null && position >= signature.positional()) {
        if (!signature.isVariadic()) {
          return wrongCount();
        }
        position = filled.length - 1;
      }
      if (position < 0) {
        return unknown(argument);
      }
      Parameter parameter = signature.parameters().get(position);
      if (filled[position] && !parameter.variadic()) {
        String message = "`%s` is given `%s` twice".formatted(signature.name(), parameter.name());
        return mismatch(message, argument.span());
      }
      filled[position] = true;
      placed.add(new Placed(argument, position));
    }
    for (int i = 0; i < filled.length; i++) {
      Parameter parameter = signature.parameters().get(i);
      if (!filled[i] && parameter.required()) {
        return signature.callee() == Callee.FUNCTION
            ? wrongCount()
            : mismatch(
                "`" + signature.name() + "` needs `" + parameter.name() + "`", request.span());
      }
    }
    return null;
  }

  private Failure unknown(Argument argument) {
    return signature.callee() == Callee.CONSTRUCTOR
        ? new Failure(
            Kind.UNKNOWN_FIELD,
            signature.name() + " has no field `" + argument.name + "`",
            argument.span())
        : mismatch(
            "`" + signature.name() + "` has no parameter `" + argument.name + "`", argument.span());
  }

  private Failure wrongCount() {
    int given = 0;
    for (Argument argument : request.arguments()) {
      given += argument.name == null ? 1 : 0;
    }
    String takes;
    if (signature.isVariadic()) {
      takes = "at least " + TypeErrors.count(signature.required(), "argument");
    } else {
      boolean exact = signature.required() >= signature.positional();
      takes = (exact ? "" : "at most ") + TypeErrors.count(signature.positional(), "argument");
    }
    String who =
        signature.callee() == Callee.FUNCTION ? "this function" : "`" + signature.name() + "`";
    return mismatch(who + " takes " + takes + ", not " + given, request.span());
  }
}
