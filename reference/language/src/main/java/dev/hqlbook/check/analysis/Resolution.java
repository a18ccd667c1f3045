package dev.hqlbook.check.analysis;

import dev.hqlbook.builtin.Resolved;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.CoreTraits;
import java.util.List;

/**
 * Converts a typed expression to the {@link Resolved} form that the typing rules of built-ins
 * inspect.
 */
public final class Resolution {
  private Resolution() {}

  public static Resolved of(Typed typed) {
    if (typed instanceof Typed.Constant constant) {
      return new Resolved.Literal(constant.value());
    } else if (typed instanceof Typed.BuiltinCall call) {
      return new Resolved.Called(
          call.builtin().name(), call.children().stream().map(Resolution::of).toList());
    } else if (typed instanceof Typed.Read read) {
      Typed definition = read.variable().original().definition();
      return definition == null ? new Resolved.Unknown() : of(definition);
    } else if (typed instanceof Typed.Function function) {
      Typed body = function.routine().body().get(0).value();
      if (isPassedByName(body) && body instanceof Typed.Binary binary) {
        return new Resolved.Combiner(binary.operator().symbol(), body.type());
      } else if (isPassedByName(body) && body instanceof Typed.BuiltinCall call) {
        return new Resolved.Combiner(call.builtin().name(), body.type());
      } else if (body instanceof Typed.Apply apply
          && apply.function() instanceof Typed.Method method
          && areUnwritten(apply.arguments())) {
        boolean adds = method.trait().equals(CoreTraits.ADD);
        if (adds || method.trait().equals(CoreTraits.MUL)) {
          return new Resolved.Combiner(adds ? "+" : "*", body.type());
        }
      }
    }
    return new Resolved.Unknown();
  }

  /** Whether it is the body of a lambda of two parameters that the checker made from a name. */
  private static boolean isPassedByName(Typed body) {
    return areUnwritten(body.children());
  }

  private static boolean areUnwritten(List<Typed> operands) {
    return operands.size() == 2
        && operands.stream()
            .allMatch(child -> child instanceof Typed.Read read && !read.variable().isWritten());
  }
}
