package dev.hqlbook.plan;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.StringValue;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds which top-level keys of an element some steps look at. Throughout, null stands for all of
 * them: the element is compared, written, or handed to code that is not understood.
 */
public final class KeyUse {
  private final Definitions definitions;

  /** The parameters that are being followed, so that a recursive function is entered once. */
  private final Set<Variable> following = new HashSet<>();

  public KeyUse(Definitions definitions) {
    this.definitions = definitions;
  }

  /** The keys that the steps need of their input, if {@code wanted} are needed of their output. */
  public @Nullable Set<String> before(List<Route.Step> steps, @Nullable Set<String> wanted) {
    Set<String> keys = wanted;
    for (int i = steps.size() - 1; i >= 0; i--) {
      Typed.BuiltinCall call = steps.get(i).call();
      keys =
          switch (steps.get(i).role().sight()) {
            case SELECTS -> union(keys, ofFunctions(call));
            case DERIVES -> ofFunctions(call);
            case CONVERTS -> toRead(Objects.requireNonNull(Types.element(call.type())), keys);
            case WHOLE -> null;
          };
    }
    return keys;
  }

  /** The keys needed to read a document as a type. A closed record refuses any other key. */
  public static @Nullable Set<String> toRead(Type type, @Nullable Set<String> wanted) {
    if (!(type instanceof Type.Named named && named.def().isRecord() && named.def().isOpen())) {
      return null;
    }
    Set<String> fields = new HashSet<>();
    named.def().fields().forEach(field -> fields.add(field.name()));
    return union(fields, wanted);
  }

  /** The keys that a step's functions read. Any of their parameters may be an element. */
  public @Nullable Set<String> ofFunctions(Typed.BuiltinCall step) {
    Set<String> keys = new HashSet<>();
    for (Typed argument : Chains.arguments(step)) {
      if (argument.type() instanceof Type.Function type) {
        for (int i = 0; i < type.parameters().size(); i++) {
          if (!addParameter(argument, i, keys)) {
            return null;
          }
        }
      }
    }
    return keys;
  }

  public static @Nullable Set<String> union(
      @Nullable Set<String> some, @Nullable Set<String> others) {
    if (some == null || others == null) {
      return null;
    }
    Set<String> all = new HashSet<>(some);
    all.addAll(others);
    return all;
  }

  private boolean addParameter(Typed callee, int position, Set<String> keys) {
    Typed.Function function = definitions.function(callee);
    if (function == null) {
      return false;
    }
    Variable parameter = function.routine().slots().get(position);
    if (!following.add(parameter)) {
      return true;
    }
    boolean understood = add(function, parameter, keys);
    following.remove(parameter);
    return understood;
  }

  /** Adds the keys of {@code element} that an expression reads, and says if it reads no more. */
  private boolean add(Typed typed, Variable element, Set<String> keys) {
    if (typed instanceof Typed.Key key && is(key.receiver(), element)) {
      keys.add(key.key());
      return true;
    } else if (typed instanceof Typed.Field field && is(field.receiver(), element)) {
      keys.add(field.name());
      return true;
    } else if (typed instanceof Typed.BuiltinCall call
        && Set.of("get", "has", "pick").contains(call.builtin().name())
        && call.children().size() == 2
        && is(call.children().get(0), element)
        && (call.builtin().name().equals("pick")
            || call.children().get(1) instanceof Typed.Constant)
        && addLiterals(call.children().get(1), keys)) {
      return true;
    }
    List<Typed> children = typed.children();
    for (int i = 0; i < children.size(); i++) {
      Typed child = children.get(i);
      if (typed instanceof Typed.Apply apply
          && i < apply.arguments().size()
          && is(child, element)) {
        if (!addParameter(apply.function(), i, keys)) {
          return false;
        }
      } else if (!add(child, element, keys)) {
        return false;
      }
    }
    return !is(typed, element);
  }

  /** Adds the key that an argument spells, or those of a list, and says if all are literals. */
  private static boolean addLiterals(Typed argument, Set<String> keys) {
    if (argument instanceof Typed.Constant constant
        && constant.value() instanceof StringValue name) {
      keys.add(name.value());
      return true;
    }
    return argument instanceof Typed.Collect
        && argument.children().stream().allMatch(child -> addLiterals(child, keys));
  }

  private static boolean is(Typed typed, Variable element) {
    return typed instanceof Typed.Read read && read.variable().original().equals(element);
  }
}
