package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.Overloads.Overload;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the error for an input that no overload of a built-in accepts, naming the types that it
 * does accept.
 */
final class InputErrors {
  private InputErrors() {}

  static Failure of(
      Suggestions suggestions, CallRequest request, List<Overload> overloads, Type input) {
    String name = request.name();
    Type held = Types.withoutOption(input);
    Type element = Types.element(held);
    Overload onList = null;
    for (Overload overload : overloads) {
      boolean onElements = Types.element(overload.signature().input()) != null;
      if (onList == null && element != null && onElements) {
        onList = overload.takes(Types.LIST.of(Types.NEVER), false) ? overload : null;
      }
    }
    if (onList != null
        && Types.isLive(held)
        && !takesAny(overloads, Types.STREAM.of(Types.NEVER))) {
      return TypeErrors.needsFinite(name, held, request.span());
    }
    if (onList != null && held.is(Types.SET) && !takesAny(overloads, Types.SET.of(Types.NEVER))) {
      String needs =
          onList.builtin().has(Builtin.Trait.KEEPS_POSITIONS)
              ? "this step keeps positions"
              : "`" + name + "` needs values in a stable order";
      return mismatch(needs + ", and " + held + " has none; sort it first", request.span());
    }
    // A key is refused on purpose, so the error must not suggest that the name is misspelt.
    if (request.form() == CallRequest.Form.DOTTED && onList == null && !held.is(Types.SECRET_KEY)) {
      return suggestions.noFunction(request, input);
    }
    return mismatch("`" + name + "` needs " + wanted(overloads) + ", not " + input, request.span());
  }

  private static boolean takesAny(List<Overload> overloads, Type input) {
    return overloads.stream().anyMatch(overload -> overload.takes(input, false));
  }

  /** The input types to name in the error, without those that are subtypes of another. */
  private static String wanted(List<Overload> overloads) {
    List<Type> inputs = new ArrayList<>();
    List<Overload> listed = new ArrayList<>(overloads);
    listed.removeIf(overload -> overload.builtin().has(Builtin.Trait.UNLISTED));
    (listed.isEmpty() ? overloads : listed).forEach(one -> inputs.add(one.signature().input()));
    List<String> widest = new ArrayList<>();
    for (Type input : inputs) {
      if (input.is(Types.COLLECTION) && input.parts().get(0) instanceof Type.Variable) {
        return input.toString();
      }
      boolean covered = inputs.stream().anyMatch(o -> !o.equals(input) && input.isSubtypeOf(o));
      if (!covered && !widest.contains(input.toString())) {
        widest.add(input.toString());
      }
    }
    String last = widest.remove(widest.size() - 1);
    return widest.isEmpty() ? last : String.join(", ", widest) + " or " + last;
  }
}
