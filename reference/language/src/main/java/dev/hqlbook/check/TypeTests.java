package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;
import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.NEVER;

import dev.hqlbook.check.analysis.Variance;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.convert.TypeTest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the test in {@code is}, {@code of_type} and a type pattern. See {@code
 * book/language/unions.md}.
 */
final class TypeTests {
  /** A test, and the type of a value that has passed it. */
  record Narrowing(Type type, TypeTest test) {}

  private static final List<TypeDef> TESTABLE =
      List.of(Types.OPTION, Types.RESULT, Types.ORDERING.def(), NEVER.def(), DATA.def());

  private final Context context;

  TypeTests(Context context) {
    this.context = context;
  }

  /** Tests values of {@code subject}, or the content if that is an Option. */
  Narrowing check(Type subject, TypeExpr.Named written) {
    Type held = Types.withoutOption(subject);
    Type known = knownFrom(held, written);
    Type tested = known != null ? known : resolve(written);
    if (tested.is(Types.OPTION)) {
      throw mismatch("a test sees through an Option: name its content's type", written.span());
    }
    if (Types.upperBound(tested).equals(Types.ANY)) {
      // Such a type parameter may stand for an Option, which a test would see through.
      throw untestable(tested, written.span());
    }
    if (held.isSubtypeOf(tested)) {
      if (held.equals(subject) && !held.equals(NEVER)) {
        String message = "this test always holds: every %s is %s".formatted(held, tested);
        context.report(SourceDiagnostic.warning(Kind.ALWAYS_TRUE_TEST, message, written.span()));
      }
      return new Narrowing(tested, new TypeTest(tested, TypeTest.Mode.PRESENT));
    }
    if (known != null) {
      // The subject's type settles the arguments, so only the value's own type need be asked.
      Type erased = new Type.Named(((Type.Named) known).def(), List.of());
      return new Narrowing(known, new TypeTest(erased, TypeTest.Mode.EXACT));
    }
    boolean byShape = held.isSubtypeOf(DATA) && !(isDeclared(held) && tested.isSubtypeOf(held));
    if (!isTestable(tested) || (!byShape && hidesArguments(tested, new HashSet<>()))) {
      throw untestable(tested, written.span());
    }
    if (!overlap(held, tested) && !(byShape && mayRead(held, tested))) {
      throw mismatch(
          "this test never holds: %s is never %s".formatted(held, tested), written.span());
    }
    return new Narrowing(
        tested, new TypeTest(tested, byShape ? TypeTest.Mode.BY_SHAPE : TypeTest.Mode.EXACT));
  }

  /** The type as written. A generic one with no arguments holds Data, and a map has String keys. */
  Type resolve(TypeExpr.Named written) {
    TypeDef def = context.names.type(written.name(), written.span());
    if (def == null || def.parameters().isEmpty() || !written.arguments().isEmpty()) {
      return context.types.resolve(written);
    }
    Type.Named type =
        def.descendsFrom(Types.MAP)
            ? def.of(Types.STRING, DATA)
            : (Type.Named) def.self().substitute(Variance.asData(def));
    TypeNames.requireBounds(type, written.span());
    return type;
  }

  /** As {@link #resolve}, for a type that Data is to be read as. */
  Type resolveReadable(TypeExpr.Named written) {
    Type type = resolve(written);
    if (!isTestable(type)) {
      throw untestable(type, written.span());
    }
    return type;
  }

  /** Whether a running program can tell a value of this type from any other. */
  static boolean isTestable(Type type) {
    return !type.mentions(part -> !(part instanceof Type.Named named && isTestable(named.def())));
  }

  static Failure untestable(Type type, Span span) {
    return mismatch("a running program cannot test for " + type, span);
  }

  /**
   * Whether the type holds a generic declaration whose arguments its values may not show. A value
   * does not carry them, so they are told from its fields, which a subtype may add to.
   */
  private boolean hidesArguments(Type type, Set<TypeDef> seen) {
    return type.mentions(
        part ->
            part instanceof Type.Named named
                && isDeclared(named)
                && seen.add(named.def())
                && hidesArguments(named.def(), seen));
  }

  private boolean hidesArguments(TypeDef def, Set<TypeDef> seen) {
    List<Type> looked = new ArrayList<>(def.members());
    def.fields().stream().filter(TypeDef.Field::isGeneric).forEach(f -> looked.add(f.type()));
    for (Type type : looked) {
      if (!isTestable(type.substitute(Variance.asData(def))) || hidesArguments(type, seen)) {
        return true;
      }
    }
    if (def.parameters().isEmpty()) {
      return false;
    }
    context.names.loaded().testedByFields().add(def);
    return haveSubtype(def, def);
  }

  /** Whether the program declares another record that passes as both of these. */
  private boolean haveSubtype(TypeDef a, TypeDef b) {
    return context.names.allTypes().stream()
        .anyMatch(def -> !def.equals(a) && def.descendsFrom(a) && def.descendsFrom(b));
  }

  /** Whether it can be a union's member. A record is known by its name, whatever it holds. */
  static boolean isMember(Type type) {
    return type instanceof Type.Named named
        && (isDeclared(named) || (isTestable(type) && !type.is(Types.OPTION)));
  }

  /** Whether a value shows that it is of this definition, so that a call can choose its impl. */
  static boolean isImplementable(TypeDef def) {
    return (isTestable(def) && !def.equals(NEVER.def()))
        || List.of(Types.STREAM, Types.UNIT.def(), Types.PATH.def()).contains(def);
  }

  private static boolean isTestable(TypeDef def) {
    return def.form() != TypeDef.Form.BUILT_IN
        || TESTABLE.contains(def)
        || def.supertypes().contains(DATA)
        || def.descendsFrom(Types.LEVEL.def())
        || def.descendsFrom(Types.COLLECTION)
        || def.descendsFrom(Types.MAP);
  }

  /** For a generic record written bare, the one type of that name that the subject can hold. */
  private @Nullable Type knownFrom(Type held, TypeExpr.Named written) {
    TypeDef def = context.names.type(written.name(), written.span());
    if (def == null || !def.isRecord() || def.parameters().isEmpty()) {
      return null;
    }
    List<Type> found = new ArrayList<>();
    for (Type member : alternatives(held)) {
      if (member instanceof Type.Named named && named.def().isRecord()) {
        Type.Named above = Types.asSupertype(named, def);
        Type.Named below = Types.asSupertype(def.self(), named.def());
        if (above != null) {
          found.add(above);
        } else if (below != null) {
          found.add(subtypeOf(named, below, def));
        } else if (haveSubtype(named.def(), def)) {
          return null;
        }
      } else if (member.equals(DATA) || member.equals(Types.ANY)) {
        return null;
      }
    }
    if (found.size() != 1 || found.get(0).mentions(Types.ANY::equals)) {
      return null;
    }
    boolean agrees =
        written.arguments().isEmpty() || context.types.resolve(written).equals(found.get(0));
    return agrees ? found.get(0) : null;
  }

  /** {@code def} with the arguments that make it pass as {@code parent}; Any where none follows. */
  private static Type subtypeOf(Type.Named parent, Type.Named asParent, TypeDef def) {
    Inference inference = new Inference(def.parameters());
    inference.supply(asParent, parent);
    for (int i = 0; i < def.parameters().size(); i++) {
      if (def.isInvariant(i)) {
        return Types.ANY;
      }
    }
    return inference.expectation(def.self());
  }

  /** A union's members, through any unions among them; any other type alone. */
  static List<Type> alternatives(Type type) {
    if (!(Types.upperBound(type) instanceof Type.Named named) || named.def().members().isEmpty()) {
      return List.of(Types.upperBound(type));
    }
    List<Type> all = new ArrayList<>();
    for (Type member : named.def().members()) {
      all.addAll(alternatives(named.specialize(member)));
    }
    return all;
  }

  private boolean overlap(Type held, Type tested) {
    for (Type a : alternatives(held)) {
      for (Type b : alternatives(tested)) {
        if (a.isSubtypeOf(b)
            || b.isSubtypeOf(a)
            || (isContainer(a) && isContainer(b))
            || shareSubtype(a, b)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether some record is a subtype of both types, which need not be related themselves. */
  private boolean shareSubtype(Type a, Type b) {
    return context.names.allTypes().stream()
        .anyMatch(def -> def.self().isSubtypeOf(a) && def.self().isSubtypeOf(b));
  }

  private static boolean mayRead(Type held, Type tested) {
    Type data = Types.upperBound(held);
    boolean keyed =
        data.equals(DATA) || isDeclared(data) || Types.asSupertype(data, Types.MAP) != null;
    return (keyed && isDeclared(tested)) || (data.equals(DATA) && isContainer(tested));
  }

  private static boolean isContainer(Type type) {
    return Types.asSupertype(type, Types.SEQ) != null || Types.asSupertype(type, Types.MAP) != null;
  }

  private static boolean isDeclared(Type type) {
    return type instanceof Type.Named named && named.def().form() != TypeDef.Form.BUILT_IN;
  }
}
