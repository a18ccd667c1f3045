package dev.hqlbook.check.analysis;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedPattern;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.convert.TypeTest;
import dev.hqlbook.value.convert.TypedReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that make a contract whose rules do input or output. See {@code
 * book/language/contracts.md}.
 */
final class RuleEffects {
  /** Such a contract, and the offset in the text at which it is made. */
  record Made(TypeDef contract, int place) {}

  /** A pattern has no span, so its contract is listed after the other uses. */
  private static final int LAST = Integer.MAX_VALUE;

  private RuleEffects() {}

  /** Looks at this node alone, and not at its children. */
  static @Nullable Made contractMadeBy(Typed typed) {
    if (typed instanceof Typed.Construct built && built.type().def().hasEffectfulRules()) {
      return new Made(built.type().def(), built.span().start());
    }
    Made made = null;
    if (typed instanceof Typed.BuiltinCall call) {
      for (Typed argument : call.children()) {
        made = made != null ? made : readAs(typeReadWith(argument), call.site().span().end() - 1);
      }
    } else if (typed instanceof Typed.Match match) {
      for (Typed.Arm arm : match.arms()) {
        made = made != null ? made : readAs(typeReadBy(arm.test()), LAST);
      }
    }
    return made;
  }

  private static @Nullable Type typeReadWith(Typed argument) {
    if (!(argument instanceof Typed.Constant constant)) {
      return null;
    } else if (constant.value() instanceof TypeTest test) {
      return test.readType();
    }
    return constant.value() instanceof TypedReader ? constant.type() : null;
  }

  private static @Nullable Type typeReadBy(TypedPattern pattern) {
    return switch (pattern.kind()) {
      case NARROW -> ((TypedPattern.Narrow) pattern).test().readType();
      case PRESENT -> typeReadBy(((TypedPattern.Present) pattern).content());
      case OUTCOME -> typeReadBy(((TypedPattern.Outcome) pattern).content());
      case BIND, EQUALS, ABSENT -> null;
    };
  }

  /** Reading Data as a type also makes whatever its fields, members and elements are. */
  private static @Nullable Made readAs(@Nullable Type whole, int place) {
    if (whole == null) {
      return null;
    }
    Set<TypeDef> seen = new HashSet<>();
    Deque<Type> left = new ArrayDeque<>();
    for (Type type = whole; type != null; type = left.poll()) {
      left.addAll(type.parts());
      if (type instanceof Type.Named named && seen.add(named.def())) {
        if (named.def().hasEffectfulRules()) {
          return new Made(named.def(), place);
        }
        named.def().fields().forEach(field -> left.add(field.type()));
        left.addAll(named.def().members());
      }
    }
    return null;
  }
}
