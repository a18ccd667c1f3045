package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Trait.Member;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the impls of a running program, and chooses among them by the types of a call's values. See
 * {@code book/language/traits.md}.
 */
final class Dispatch {
  private final Set<Impl> impls = new LinkedHashSet<>();
  private final Map<Trait, Map<String, FunctionValue>> defaults = new HashMap<>();

  /** Changes with the impls, so that a call knows when its last choice may be out of date. */
  private int version;

  /** Sets the functions of an impl or, without one, the default bodies of the trait. */
  void define(Trait trait, @Nullable Impl impl, Map<String, FunctionValue> functions) {
    if (impl == null) {
      defaults.put(trait, functions);
    } else {
      impl.setFunctions(functions);
      impls.add(impl);
    }
    version++;
  }

  /** Forgets the impls of the REPL lines that failed. */
  void dropWithdrawn() {
    impls.removeIf(Impl::isWithdrawn);
    version++;
  }

  /** A function of the trait, which runs that of {@code impl} or else chooses at each call. */
  FunctionValue method(Trait trait, String name, @Nullable Impl impl) {
    return new Method(trait, Objects.requireNonNull(trait.member(name)), impl);
  }

  /** The narrowest type of a value. Of the opaque ones, only paths and orderings have impls. */
  private static TypeDef typeOf(Value value) {
    return switch (value.kind()) {
      case RECORD -> ((RecordValue) value).def();
      case SCALAR -> ((Type.Named) ((Scalar) value).scalarKind().type()).def();
      case ABSENT -> value == Empty.NULL ? Types.DATA.def() : Types.OPTION;
      case SOME -> Types.OPTION;
      case UNIT -> Types.UNIT.def();
      case RESULT -> Types.RESULT;
      case LIST -> value instanceof ListValue ? Types.LIST : Types.SEQ;
      case SET -> Types.SET;
      case STREAM -> Types.STREAM;
      case MAPPING ->
          switch (((Mapping) value).flavor()) {
            case SORTED_MAP -> Types.SORTED_MAP;
            case ORDERED_MAP -> Types.ORDERED_MAP;
            case MAP, DATA -> Types.MAP;
          };
      case OPAQUE -> (value instanceof PathValue ? Types.PATH : Types.ORDERING).def();
      case FUNCTION -> Types.ANY.def();
    };
  }

  private final class Method implements FunctionValue {
    private final Trait trait;
    private final Member member;
    private final @Nullable Impl settled;

    /** The positions, after the receiver's, of the parameters whose type is {@code Self}. */
    private final List<Integer> others = new ArrayList<>();

    /** What was chosen for calls in which all those have one type. */
    private final Map<TypeDef, FunctionValue> chosen = new HashMap<>();

    private int chosenAt;

    Method(Trait trait, Member member, @Nullable Impl settled) {
      this.trait = trait;
      this.member = member;
      this.settled = settled;
      for (int i = 1; i < member.type().parameters().size(); i++) {
        if (member.type().parameters().get(i).equals(trait.self())) {
          others.add(i);
        }
      }
    }

    @Override
    public Value callWith(Value... arguments) {
      TypeDef type = typeOf(arguments[0]);
      for (int position : others) {
        if (!typeOf(arguments[position]).equals(type)) {
          return choose(arguments).callWith(arguments);
        }
      }
      if (chosenAt != version) {
        chosen.clear();
        chosenAt = version;
      }
      FunctionValue function = chosen.get(type);
      if (function == null) {
        function = choose(arguments);
        chosen.put(type, function);
      }
      return function.callWith(arguments);
    }

    private FunctionValue choose(Value[] arguments) {
      // Equality and order find a record's impl themselves, wherever it is nested.
      if (trait.equals(CoreTraits.EQ) || trait.equals(CoreTraits.ORD)) {
        return new BuiltInMethod(trait, Types.ANY, member.type());
      }
      Impl impl = settled != null ? settled : narrowest(arguments);
      if (impl.isBuiltIn()) {
        return new BuiltInMethod(trait, impl.type(), member.type());
      }
      FunctionValue own = impl.function(member.name(), FunctionValue.class);
      return own != null ? own : defaultFor(impl);
    }

    private Impl narrowest(Value[] arguments) {
      List<Impl> serving = new ArrayList<>(impls);
      if (CoreTraits.isPredeclared(trait)) {
        serving.addAll(trait.impls());
      }
      serving.removeIf(impl -> !serves(impl, arguments[0]));
      others.forEach(position -> serving.removeIf(impl -> !serves(impl, arguments[position])));
      // A default body may pass `self` on under its trait's bound, though a subtrait supplied it.
      boolean direct = serving.stream().anyMatch(impl -> impl.trait().equals(trait));
      serving.removeIf(
          impl -> direct ? !impl.trait().equals(trait) : !impl.trait().descendsFrom(trait));
      Impl impl = Impl.narrowest(serving);
      if (impl == null) {
        throw new Failure(
            Kind.DUPLICATE_IMPLEMENTATION,
            "no one impl of `%s` is the narrowest for %s"
                .formatted(trait, Printer.brief(arguments[0])));
      }
      return impl;
    }

    private static boolean serves(Impl impl, Value value) {
      // The null of Data may stand for `none`.
      return impl.covers(typeOf(value)) || (value == Empty.NULL && impl.type().is(Types.OPTION));
    }

    /** The default body, given the functions that it calls on {@code self}. */
    private FunctionValue defaultFor(Impl impl) {
      Member inImpl = Objects.requireNonNull(impl.trait().member(member.name()));
      Trait author = Objects.requireNonNull(inImpl.defaultOf());
      Value[] functions =
          author.members().stream()
              .map(each -> method(impl.trait(), each.name(), impl.hasSiblings() ? impl : null))
              .toArray(Value[]::new);
      FunctionValue maker = Objects.requireNonNull(defaults.get(author)).get(member.name());
      return (FunctionValue) Objects.requireNonNull(maker).callWith(functions);
    }

    @Override
    public Value call(Value argument) {
      return callWith(argument);
    }

    @Override
    public Value call(Value first, Value second) {
      return callWith(first, second);
    }

    @Override
    public Type.Function type() {
      return member.type();
    }

    @Override
    public String name() {
      return member.name();
    }
  }
}
