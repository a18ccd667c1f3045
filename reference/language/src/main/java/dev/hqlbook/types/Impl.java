package dev.hqlbook.types;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One implementation of a trait for a type. It holds everywhere, so it is listed on the definitions
 * of its trait and its type, where subtyping, equality and order find it. The library's definitions
 * are shared by all programs, and never list a program's impl. See {@code book/language/traits.md}.
 */
public final class Impl {
  private final Named bound;
  private final Named type;
  private final List<Variable> variables;
  private final @Nullable Span span;
  private final List<TypeDef> listedOn = new ArrayList<>();
  private boolean effectful;

  /** The functions of the current run. A checked program serves one run at a time. */
  private final Map<String, Object> functions = new HashMap<>();

  /** An impl that is listed nowhere yet. A built-in one has no span. */
  public Impl(List<Variable> variables, Named bound, Named type, @Nullable Span span) {
    this.bound = bound;
    this.type = type;
    this.variables = variables;
    this.span = span;
  }

  public Trait trait() {
    return Objects.requireNonNull(Trait.of(bound));
  }

  /** The trait with its arguments. */
  public Named bound() {
    return bound;
  }

  public Named type() {
    return type;
  }

  public List<Variable> variables() {
    return variables;
  }

  public boolean isBuiltIn() {
    return span == null;
  }

  /** Where a program's impl is written. */
  public Span span() {
    return Objects.requireNonNull(span);
  }

  /** Records that this operator's impl does input or output, and says whether that is new. */
  public boolean markEffectful() {
    boolean isNew = !effectful;
    effectful = true;
    return isNew;
  }

  public boolean isEffectful() {
    return effectful;
  }

  /** Lists it on a definition that the program declared. */
  public void listOn(TypeDef def) {
    if (!listedOn.contains(def)) {
      listedOn.add(def);
      def.addImpl(this);
    }
  }

  /** Takes it back, because the REPL line that declared it was not kept. */
  public void withdraw() {
    listedOn.forEach(def -> def.removeImpl(this));
    listedOn.clear();
    TypeDef union = trait().union();
    if (union != null) {
      union.withMembers(trait().impls().stream().<Type>map(Impl::type).toList());
    }
  }

  public boolean isWithdrawn() {
    return listedOn.isEmpty();
  }

  /** Whether its type implements the same trait at other arguments too. */
  public boolean hasSiblings() {
    return !bound.arguments().isEmpty()
        && !isBuiltIn()
        && Instances.candidates(trait(), type).stream()
            .anyMatch(other -> !equals(other) && other.type.is(type.def()));
  }

  /** Whether it serves values of this definition, type arguments aside. */
  public boolean covers(TypeDef def) {
    return covers(type.def(), def);
  }

  private static boolean covers(TypeDef wide, TypeDef narrow) {
    if (narrow.descendsFrom(wide)) {
      return true;
    } else if (narrow.form() == TypeDef.Form.UNION) {
      return !narrow.members().isEmpty()
          && narrow.members().stream().allMatch(member -> covers(wide, ((Named) member).def()));
    } else if (wide.equals(Types.DATA.def())) {
      return (Types.element(narrow.self()) != null && !narrow.equals(Types.SET))
          || narrow.descendsFrom(Types.MAP);
    }
    return wide.members().stream().anyMatch(member -> covers(((Named) member).def(), narrow));
  }

  boolean isNarrowerThan(Impl other) {
    return other.covers(type.def()) && !covers(other.type.def());
  }

  /** The impl whose type the others all cover, or null if there is not exactly one. */
  public static @Nullable Impl narrowest(List<Impl> impls) {
    Impl found = null;
    for (Impl impl : impls) {
      if (impls.stream().allMatch(other -> other.covers(impl.type.def()))) {
        if (found != null) {
          return null;
        }
        found = impl;
      }
    }
    return found;
  }

  /** The narrowest impl of a predeclared trait that serves two records, if one does. */
  public static @Nullable Impl serving(Trait trait, TypeDef first, TypeDef second) {
    // The usual case, which a sort meets at each comparison, allocates nothing.
    for (int i = 0; first.equals(second) && i < first.impls().size(); i++) {
      Impl impl = first.impls().get(i);
      if (impl.bound.is(trait.def()) && impl.type.is(first)) {
        return impl;
      }
    }
    List<Impl> all = new ArrayList<>(first.inheritedImpls());
    all.removeIf(impl -> !impl.bound.is(trait.def()) || !impl.covers(second));
    return narrowest(all);
  }

  /** Whether a call that was checked against {@code wider} may run this impl instead. */
  public boolean canReplace(Impl wider) {
    Type served = servedBy(wider.type);
    Instances.Instance mine = Instances.match(this, served, List.of());
    Instances.Instance theirs = Instances.match(wider, served, List.of());
    Named wideBound = theirs == null ? wider.bound : theirs.bound();
    return mine != null
        && mine.bound().equals(wideBound)
        && trait().converts(mine.self(), theirs == null ? wider.type : theirs.self(), true);
  }

  /** What is known of a value that has this impl's definition, and also the type {@code wide}. */
  private Type servedBy(Named wide) {
    TypeDef def = type.def();
    List<Variable> parameters = def.parameters();
    Inference inference = new Inference(parameters);
    List<Type> ways = new ArrayList<>(List.of(wide));
    wide.def().members().forEach(member -> ways.add(wide.specialize(member)));
    if (wide.equals(Types.DATA)) {
      ways.addAll(List.of(Types.SEQ.of(Types.DATA), Types.COLLECTION.of(Types.DATA)));
      ways.addAll(List.of(Types.STREAM.of(Types.DATA), Types.MAP.of(Types.STRING, Types.DATA)));
    }
    ways.removeIf(way -> !def.descendsFrom(((Named) way).def()));
    ways.remove(Types.DATA);
    if (ways.size() == 1 || (wide.equals(Types.DATA) && !ways.isEmpty())) {
      Named way = (Named) ways.get(0);
      inference.supply(Objects.requireNonNull(Types.asSupertype(def.self(), way.def())), way);
    }
    Map<Variable, Type> known = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      Type argument = inference.expectation(parameter);
      // A record may hold a narrower argument than its supertype shows.
      boolean unknown = argument.equals(Types.ANY) || (def.isRecord() && def.isInvariant(i));
      Type bound = parameter.bound().substitute(known);
      known.put(parameter, unknown ? new Variable("$" + parameter, bound) : argument);
    }
    return def.self().substitute(known);
  }

  /** The function of this name in the current run, if one has been set. */
  public <F> @Nullable F function(String name, Class<F> as) {
    return as.cast(functions.get(name));
  }

  /** Forgets the functions of an earlier run, and sets these. */
  public void setFunctions(Map<String, ?> all) {
    functions.clear();
    functions.putAll(all);
  }

  @Override
  public String toString() {
    return "impl " + bound + " for " + type;
  }
}
