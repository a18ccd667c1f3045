package dev.hqlbook.types;

import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ways in which a type has a trait: by an impl, by a bound, or as a union whose members
 * all have it. See {@code book/language/traits.md}.
 */
public final class Instances {
  /**
   * One way.
   *
   * @param bound the trait with its arguments
   * @param self what {@code Self} is: the type itself or a supertype
   * @param impl null if only the running program can tell
   */
  public record Instance(Named bound, Type self, @Nullable Impl impl) {}

  /** Limits questions that lead to ever larger ones. Past it, the answer is no. */
  private static final int MAX_DEPTH = 200;

  private Instances() {}

  /** Whether a program's impl or a trait bound may concern the type. It loads no trait. */
  public static boolean mayHaveOwn(Type type) {
    return Types.upperBound(type) instanceof Named named
        && (named.def().trait() != null || named.def().inheritsImpls());
  }

  /** Every way in which the type has the trait, the narrowest first. */
  public static List<Instance> of(Trait trait, Type type) {
    return of(trait, type, List.of());
  }

  private static List<Instance> of(Trait trait, Type type, List<List<Type>> open) {
    List<Instance> found = new ArrayList<>();
    if (type instanceof Variable variable) {
      Type bound = variable.bound();
      if (bound.is(trait.def())
          || (trait.equals(CoreTraits.ORD) && bound.equals(Types.ORDERABLE))) {
        return List.of(
            new Instance(bound.is(trait.def()) ? (Named) bound : trait.def().of(), type, null));
      }
      return Trait.of(bound) != null ? found : of(trait, bound, open);
    }
    if (!(type instanceof Named named)) {
      return found;
    }
    if (Objects.equals(named.def(), trait.union())) {
      return List.of(new Instance(trait.def().of(), type, null));
    }
    List<Impl> impls = new ArrayList<>();
    for (Impl impl : candidates(trait, named)) {
      Instance instance = match(impl, type, open);
      if (instance != null) {
        int place = 0;
        while (place < impls.size() && !impl.isNarrowerThan(impls.get(place))) {
          place++;
        }
        impls.add(place, impl);
        found.add(place, instance);
      }
    }
    if (found.isEmpty() && hasByMembers(trait, named, open)) {
      found.add(new Instance(trait.def().of(), type, null));
    }
    return found;
  }

  private static boolean hasByMembers(Trait trait, Named type, List<List<Type>> open) {
    if (type.def().members().isEmpty()
        || !trait.suitsUnions()
        || !type.def().members().stream()
            .allMatch(member -> satisfies(type.specialize(member), trait.def().of(), open))) {
      return false;
    }
    type.def().assumeOfMembers(trait.def().of());
    return true;
  }

  /** The impls of the trait that may serve the type. */
  public static List<Impl> candidates(Trait trait, Named type) {
    if (!CoreTraits.isPredeclared(trait)) {
      return trait.impls();
    }
    List<Impl> all = new ArrayList<>(type.def().inheritedImpls());
    all.removeIf(impl -> !impl.bound().is(trait.def()));
    all.addAll(trait.impls());
    return all;
  }

  /** The impl as it serves the type, or null if it does not. */
  static @Nullable Instance match(Impl impl, Type type, List<List<Type>> open) {
    if (impl.isBuiltIn() && impl.type().equals(Types.DATA) && !type.equals(Types.DATA)) {
      // A number is Data, and still has no positions.
      return null;
    }
    if (impl.variables().isEmpty()) {
      return type.isSubtypeOf(impl.type()) ? new Instance(impl.bound(), impl.type(), impl) : null;
    }
    Inference inference = new Inference(impl.variables());
    inference.supply(impl.type(), type);
    Type self = inference.solve(impl.type());
    if (!type.isSubtypeOf(self)) {
      return null;
    }
    for (Variable variable : impl.variables()) {
      if (!satisfies(inference.solve(variable), inference.solve(variable.bound()), open)) {
        return null;
      }
    }
    return new Instance((Named) inference.solve(impl.bound()), self, impl);
  }

  /** The one instance by which the type could satisfy a bound on the trait, or null. */
  static @Nullable Instance forBound(Trait trait, Type type, List<List<Type>> open) {
    List<Instance> all = of(trait, type, open);
    Impl first = all.isEmpty() ? null : all.get(0).impl();
    return all.isEmpty() || (first != null && first.hasSiblings()) ? null : all.get(0);
  }

  /** Whether the type may be the argument of a parameter with this bound. */
  static boolean satisfies(Type type, Type bound, List<List<Type>> open) {
    Trait trait = Trait.of(bound);
    if (trait == null || type.equals(Types.NEVER)) {
      return type.isSubtypeOf(bound);
    }
    if (trait.equals(CoreTraits.ORD) && Subtyping.isOrderedByNature(Types.upperBound(type))) {
      return true;
    }
    // A union that holds itself asks again. Values are finite, so the other members decide.
    List<Type> question = List.of(type, bound);
    if (open.contains(question) || open.size() == MAX_DEPTH) {
      return open.contains(question);
    }
    List<List<Type>> deeper = new ArrayList<>(open);
    deeper.add(question);
    Instance instance = forBound(trait, type, deeper);
    return instance != null
        && Subtyping.PLAIN.argumentsFit(instance.bound(), (Named) bound)
        && trait.converts(instance.self(), type, false);
  }

  /** Whether one of the program's impls of the trait serves both types. */
  public static boolean share(Trait trait, Type a, Type b) {
    return of(trait, a).stream().anyMatch(instance -> b.isSubtypeOf(instance.self()));
  }
}
