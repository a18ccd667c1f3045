package dev.hqlbook.check.analysis;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operators that may run an impl which does input or output. All programs share the
 * operator traits, so the mark is on the impl. See {@code book/language/traits.md}.
 */
final class OperatorEffects {
  /** The function of such an impl, and the offset in the text of the operator. */
  record Use(String function, int place) {}

  private OperatorEffects() {}

  /** Looks at this node alone, and not at its children. */
  static @Nullable Use of(Typed typed, List<Impl> impls) {
    if (impls.isEmpty()) {
      return null;
    } else if (typed instanceof Typed.Apply apply
        && apply.function() instanceof Typed.Method method) {
      return use(method.trait(), method.type().parameters().get(0), apply.span().start(), impls);
    } else if (typed instanceof Typed.Binary binary) {
      Trait trait =
          switch (binary.operator()) {
            case EQUAL, NOT_EQUAL -> CoreTraits.EQ;
            case LESS, AT_MOST, GREATER, AT_LEAST -> CoreTraits.ORD;
            // With an impl, arithmetic is a call of a Method.
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, AND, OR, IMPLIES -> null;
          };
      return trait == null ? null : use(trait, binary.left().type(), binary.span().start(), impls);
    }
    return null;
  }

  private static @Nullable Use use(Trait trait, Type operand, int place, List<Impl> impls) {
    for (Impl impl : impls) {
      if (impl.isEffectful()
          && impl.trait().equals(trait)
          && operand.mentions(part -> mayRun(impl, part))) {
        return new Use(trait.members().iterator().next().name(), place);
      }
    }
    return null;
  }

  private static boolean mayRun(Impl impl, Type type) {
    return type instanceof Type.Variable
        || (type instanceof Type.Named named
            && (impl.covers(named.def()) || impl.type().def().descendsFrom(named.def())));
  }
}
