package dev.hqlbook.types;

import static dev.hqlbook.types.TypeErrors.mismatch;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The rules under which a value has one impl of a trait, and that impl is safe to run. A value does
 * not carry its type arguments, so none may depend on them. See {@code book/language/traits.md}.
 */
public final class Coherence {
  private Coherence() {}

  /** Refuses an impl with a type parameter that its type does not decide. */
  public static void requireDecidedParameters(Impl impl) {
    for (Variable variable : impl.variables()) {
      if (!impl.type().mentions(variable::equals)
          && impl.variables().stream()
              .noneMatch(
                  other ->
                      Trait.of(other.bound()) != null
                          && other.bound().mentions(variable::equals))) {
        throw mismatch(
            "%s does not say what `%s` is".formatted(impl.type(), variable), impl.span());
      }
    }
  }

  /** Refuses an impl that makes the union of its trait a member of itself. */
  public static void requireFiniteUnion(Impl impl) {
    TypeDef union = impl.trait().union();
    if (union != null && holds(impl.type().def(), union, new HashSet<>())) {
      throw mismatch("`" + union + "` is defined as itself", impl.span());
    }
  }

  private static boolean holds(TypeDef def, TypeDef member, Set<TypeDef> seen) {
    return def.equals(member)
        || (seen.add(def)
            && def.members().stream().anyMatch(one -> holds(((Named) one).def(), member, seen)));
  }

  /** Refuses an impl that cannot stand beside the earlier ones, or the code checked with them. */
  public static void require(Impl impl, List<Impl> earlier) {
    for (Impl other : earlier) {
      if (!other.bound().is(impl.bound().def())) {
        continue;
      }
      if (other.type().is(impl.type().def())) {
        requireOtherArguments(impl, other);
      } else {
        requireReplaceable(impl, other, impl.span());
        requireReplaceable(other, impl, impl.span());
      }
    }
    requireEveryArgument(impl);
    Trait trait = impl.trait();
    if (!trait.assumedOfUnion().stream().allMatch(impl.type()::isSubtypeOf)) {
      throw mismatch(
          "%s cannot join `%s`: code that was checked earlier relies on the members that it has"
              .formatted(impl.type(), trait.union()),
          impl.span());
    }
    // Data has positions that hold Data, and an open record may be passed as Data.
    if (trait.equals(CoreTraits.INDEX)
        && impl.type().def().isOpen()
        && impl.variables().isEmpty()
        && !impl.bound().argument(0).isSubtypeOf(Types.DATA)) {
      throw mismatch(
          "`%s` is Data, which cannot hold %s".formatted(impl.type(), impl.bound().argument(0)),
          impl.span());
    }
  }

  private static void requireOtherArguments(Impl second, Impl first) {
    if (!mayBeEqual(second.bound(), first.bound())) {
      return;
    }
    Span place = first.span();
    String message =
        first.variables().isEmpty() && second.variables().isEmpty()
            ? "`%s` is already implemented for %s: a trait has one implementation per type"
                .formatted(second.bound(), second.type())
            : ("`%s` overlaps `%s`, in this program, at byte %d: one type at one set of arguments"
                    + " has one implementation of a trait")
                .formatted(
                    second,
                    first,
                    place.source().text().substring(0, place.start()).getBytes(UTF_8).length);
    throw new Failure(Kind.DUPLICATE_IMPLEMENTATION, message, second.span())
        .with(Note.NOTE, "the first implementation, at " + place.location());
  }

  private static boolean mayBeEqual(Type a, Type b) {
    if (a instanceof Variable || b instanceof Variable) {
      return true;
    }
    boolean alike = a instanceof Named named ? b.is(named.def()) : b instanceof Type.Function;
    alike &= a.parts().size() == b.parts().size();
    for (int i = 0; alike && i < a.parts().size(); i++) {
      alike = mayBeEqual(a.parts().get(i), b.parts().get(i));
    }
    return alike;
  }

  private static void requireReplaceable(Impl narrow, Impl wide, Span span) {
    if (wide.covers(narrow.type().def()) && !narrow.canReplace(wide)) {
      throw new Failure(
              Kind.DUPLICATE_IMPLEMENTATION,
              "`%s` would run in place of `%s`, and does not fit every call of that"
                  .formatted(narrow, wide),
              span)
          .with(
              Note.HELP,
              "a narrower impl has the same trait arguments, and serves any type arguments");
    }
  }

  /** Values are compared with no look at their static type: by {@code ==}, or as Data. */
  private static void requireEveryArgument(Impl impl) {
    TypeDef def = impl.type().def();
    if (!impl.trait().equals(CoreTraits.EQ)
        && !(impl.trait().equals(CoreTraits.ORD) && def.isOpen())) {
      return;
    }
    Set<Type> seen = new HashSet<>();
    for (int i = 0; i < def.parameters().size(); i++) {
      Type declared = impl.type().specialize(def.parameters().get(i).bound());
      if (!(impl.type().argument(i) instanceof Variable variable)
          || !seen.add(variable)
          || !(variable.bound().equals(declared)
              || variable.bound().is(CoreTraits.EQ.def())
              || variable.bound().is(impl.trait().def()))) {
        throw mismatch(
            "`%s` decides for every `%s`, so it cannot be for %s alone"
                .formatted(impl.trait(), def, impl.type()),
            impl.span());
      }
    }
  }

  /** Refuses a type that two impls of a trait serve, of which neither is the narrower. */
  public static void requireNarrowest(TypeDef def) {
    List<Impl> all = def.inheritsImpls() ? def.inheritedImpls() : List.of();
    List<Impl> narrow = new ArrayList<>(all);
    narrow.removeIf(impl -> all.stream().anyMatch(other -> replaces(other, impl)));
    for (int i = 0; i < narrow.size(); i++) {
      Impl impl = narrow.get(i);
      for (Impl other : narrow.subList(0, i)) {
        if (other.bound().is(impl.bound().def()) && !other.type().is(impl.type().def())) {
          throw new Failure(
                  Kind.DUPLICATE_IMPLEMENTATION,
                  "`%s` and `%s` both serve %s, and neither is the narrower"
                      .formatted(other, impl, def),
                  impl.span())
              .with(Note.HELP, "give " + def + " an impl of its own");
        }
      }
    }
  }

  private static boolean replaces(Impl narrow, Impl wide) {
    return narrow.bound().is(wide.bound().def()) && narrow.isNarrowerThan(wide);
  }
}
