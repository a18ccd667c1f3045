package dev.hqlbook.check.analysis;

import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the invariant parameters of a declared type. {@code Box<Int>} is a subtype of {@code
 * Box<Data>} only if no function in {@code Box<T>} takes a T. See {@code book/language/records.md}.
 */
public final class Variance {
  private Variance() {}

  /** Marks the parameters that must match exactly, and says whether that marked a new one. */
  public static boolean tighten(TypeDef def) {
    List<Type> held = new ArrayList<>(def.supertypes());
    held.addAll(def.members());
    def.fields().forEach(field -> held.add(field.type()));
    Trait trait = def.trait();
    for (Trait.Member member : trait == null ? List.<Trait.Member>of() : trait.members()) {
      held.add(member.type());
      member
          .typeParameters()
          .forEach(own -> held.add(new Type.Function(List.of(own.bound()), Types.UNIT)));
    }
    Set<Type.Variable> exact = new HashSet<>();
    boolean changed = false;
    for (int i = 0; i < def.parameters().size(); i++) {
      Type.Variable parameter = def.parameters().get(i);
      if (held.stream().anyMatch(type -> type.mentions(part -> takes(part, parameter)))) {
        exact.add(parameter);
        changed |= !def.isInvariant(i);
      }
    }
    def.withInvariant(exact);
    return changed;
  }

  /** Each parameter of the type as Data. */
  public static Map<Type.Variable, Type> asData(TypeDef def) {
    return def.bind(Collections.nCopies(def.parameters().size(), Types.DATA));
  }

  private static boolean takes(Type type, Type.Variable parameter) {
    List<Type> parts = type.parts();
    for (int i = 0; i < parts.size(); i++) {
      boolean covariant =
          type instanceof Type.Named named ? !named.def().isInvariant(i) : i == parts.size() - 1;
      if (!covariant && parts.get(i).mentions(parameter::equals)) {
        return true;
      }
    }
    return false;
  }
}
