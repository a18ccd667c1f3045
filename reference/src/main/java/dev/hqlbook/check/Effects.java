package dev.hqlbook.check;

import dev.hqlbook.library.Builtin;
import dev.hqlbook.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds the functions that do input or output, directly or through another function. See {@code
 * book/cli/commands.md}.
 */
final class Effects {
  private final List<Effect> found = new ArrayList<>();

  /** Looks at a top-level statement. A lambda passes its effects on, but only a fn is listed. */
  void note(Step step, boolean declaresFunction) {
    if (step instanceof Step.Bind bind && bind.variable().type() instanceof Type.Function) {
      Map<Integer, String> uses = new TreeMap<>();
      collect(bind.value(), uses);
      bind.variable().setEffectful(!uses.isEmpty());
      if (declaresFunction && !uses.isEmpty()) {
        List<String> names = List.copyOf(new LinkedHashSet<>(uses.values()));
        found.add(new Effect(bind.variable().name(), names));
      }
    }
  }

  List<Effect> all() {
    return found;
  }

  /** Gathers the uses by their place in the text. */
  private static void collect(Typed typed, Map<Integer, String> uses) {
    if (typed instanceof Typed.BuiltinCall call && call.builtin().has(Builtin.Trait.EFFECTFUL)) {
      uses.put(call.site().span().start(), call.builtin().name());
    } else if (typed instanceof Typed.Read read && read.variable().isEffectful()) {
      uses.put(read.span().start(), read.variable().name());
    }
    for (Typed child : typed.children()) {
      collect(child, uses);
    }
  }
}
