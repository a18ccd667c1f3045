package dev.hqlbook.check.analysis;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the keys that a program reads by name, and the fields of its declared records. A decoder
 * decodes these eagerly and others on demand, so the set affects speed and never a result.
 */
public final class UsedKeys {
  private UsedKeys() {}

  public static Set<String> of(List<TypedStatement> program, Collection<TypeDef> declared) {
    Set<String> keys = new HashSet<>();
    for (TypeDef type : declared) {
      for (TypeDef.Field field : type.fields()) {
        keys.add(field.name());
      }
    }
    Deque<Typed> pending = new ArrayDeque<>(TypedStatement.expressions(program));
    while (!pending.isEmpty()) {
      Typed next = pending.remove();
      if (next instanceof Typed.Key key) {
        keys.add(key.key());
      }
      pending.addAll(next.children());
    }
    return Set.copyOf(keys);
  }
}
