package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whether evaluating an expression, and calling any function that it gives, does nothing
 * but compute. Such code may run early, twice, or on another thread.
 */
public final class Purity {
  private static final Set<TypeDef> LAZY = Set.of(Types.STREAM, Types.SEQ, Types.COLLECTION);

  private final Definitions definitions;

  /** The variables that the code under test binds, and the functions that it is within. */
  private final Set<Variable> known = new HashSet<>();

  private Purity(Definitions definitions) {
    this.definitions = definitions;
  }

  public static boolean isPure(Definitions definitions, Typed typed) {
    return new Purity(definitions).test(typed);
  }

  /** As {@link #isPure}, but it may also be a list that is read whole from files. */
  public static boolean onlyReads(Definitions definitions, Typed typed) {
    List<Typed.BuiltinCall> chain = Chains.endingIn(typed);
    if (chain.isEmpty() || !Chains.isRead(chain.get(0))) {
      return isPure(definitions, typed);
    }
    Purity purity = new Purity(definitions);
    return holdsWhatItReads(chain.get(0))
        && chain.stream().skip(1).allMatch(Purity::computes)
        && purity.all(Chains.operands(chain));
  }

  /** Whether it is a {@code source} that gives a list. */
  public static boolean holdsWhatItReads(Typed.BuiltinCall read) {
    return read.builtin().name().equals("source") && !Types.isLive(read.type());
  }

  private boolean test(Typed typed) {
    return switch (typed.kind()) {
      case CONSTANT,
          OMITTED,
          COLLECT,
          DATA_OF,
          CONSTRUCT,
          WRAP,
          BINARY,
          CHOICE,
          MATCH,
          KEY,
          FIELD,
          APPLY ->
          all(typed.children());
      case READ -> isInert(((Typed.Read) typed).variable().original());
      case FUNCTION -> {
        Routine routine = ((Typed.Function) typed).routine();
        known.addAll(routine.slots());
        yield !routine.generator() && all(typed.children());
      }
      case LET -> {
        known.add(((Typed.Let) typed).variable());
        yield all(typed.children());
      }
      case BUILTIN_CALL -> computes((Typed.BuiltinCall) typed) && all(typed.children());
      // These keep state in the interpreter.
      case RULES, METHOD, IMPLEMENTATION, FORK, TEE -> false;
    };
  }

  private boolean all(List<Typed> expressions) {
    for (Typed expression : expressions) {
      if (!test(expression)) {
        return false;
      }
    }
    return true;
  }

  /** A fold over a window's prefix remembers its last pass. */
  static boolean computes(Typed.BuiltinCall call) {
    return !call.builtin().has(Builtin.Trait.EFFECTFUL)
        && !call.builtin().has(Builtin.Trait.GIVES_PREFIX);
  }

  /** Whether using a variable's value runs no code but pure code. */
  private boolean isInert(Variable variable) {
    if (variable.isTeeName()) {
      return false;
    } else if (known.contains(variable) || isData(variable.type(), new HashSet<>())) {
      return true;
    }
    Typed definition = definitions.of(variable);
    known.add(variable);
    return definition != null && (isHeldData(definition) || test(definition));
  }

  /** Whether a Seq is a list already, as that of {@code source} is, and of a step over it. */
  private boolean isHeldData(Typed typed) {
    Type element = Types.element(typed.type());
    if (element == null || !isData(element, new HashSet<>())) {
      return false;
    }
    Typed link = typed;
    while (link != null && link.type().is(Types.SEQ)) {
      if (link instanceof Typed.Read read) {
        link = definitions.of(read.variable());
      } else if (link instanceof Typed.BuiltinCall call && Chains.isRead(call)) {
        return holdsWhatItReads(call);
      } else if (link instanceof Typed.BuiltinCall call
          && !(call.builtin().body() instanceof Builtin.Plain)) {
        link = call.children().get(0);
      } else {
        return false;
      }
    }
    return link != null && link.type().is(Types.LIST);
  }

  /** Whether a value of the type can hold no function and nothing lazy. */
  static boolean isData(Type type) {
    return isData(type, new HashSet<>());
  }

  private static boolean isData(Type type, Set<TypeDef> seen) {
    if (!(type instanceof Type.Named named)) {
      return false;
    }
    TypeDef def = named.def();
    if (LAZY.contains(def)
        || def.isFork()
        || type.equals(Types.ANY)
        || def.trait() != null
        || def.form() == TypeDef.Form.ABSTRACT) {
      return false;
    }
    List<Type> inner = new ArrayList<>(named.arguments());
    if (seen.add(def)) {
      def.fields().forEach(field -> inner.add(named.specialize(field.type())));
      def.members().forEach(member -> inner.add(named.specialize(member)));
    }
    return inner.stream().allMatch(part -> isData(part, seen));
  }
}
