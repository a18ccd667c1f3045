package dev.hqlbook.types;

import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A trait: functions that a type may implement. As a bound it is a {@link Named} whose definition
 * is {@link #def}. Like a type, it is named first and given its body afterwards. See {@code
 * book/language/traits.md}.
 */
public final class Trait {
  /**
   * One function of a trait. Its first parameter is {@code self}.
   *
   * @param variadic whether the last parameter, a List, takes the rest of the arguments
   * @param defaultOf the trait that wrote its default body, if it has one
   */
  public record Member(
      String name,
      List<Variable> typeParameters,
      List<String> parameterNames,
      Type.Function type,
      boolean variadic,
      @Nullable Trait defaultOf) {
    /** Fills in types. A type parameter is renamed if one of those types has its name. */
    public Member substitute(Map<Variable, Type> given) {
      Map<Variable, Type> chosen = new HashMap<>(given);
      List<Variable> own = new ArrayList<>();
      for (Variable variable : typeParameters) {
        String letter = variable.name();
        while (isTaken(letter, chosen.values())) {
          letter += "'";
        }
        own.add(new Variable(letter, variable.bound().substitute(chosen)));
        chosen.put(variable, own.get(own.size() - 1));
      }
      return new Member(name, own, parameterNames, type.substitute(chosen), variadic, defaultOf);
    }

    private static boolean isTaken(String letter, Collection<Type> types) {
      return types.stream()
          .anyMatch(
              type -> type.mentions(part -> part instanceof Variable v && v.name().equals(letter)));
    }

    /** Whether the two differ at most in their names for parameters and type parameters. */
    public boolean hasTypeOf(Member other) {
      if (variadic != other.variadic || typeParameters.size() != other.typeParameters.size()) {
        return false;
      }
      Map<Variable, Type> renamed = new HashMap<>();
      for (int i = 0; i < typeParameters.size(); i++) {
        Variable theirs = other.typeParameters.get(i);
        if (!typeParameters.get(i).bound().substitute(renamed).equals(theirs.bound())) {
          return false;
        }
        renamed.put(typeParameters.get(i), theirs);
      }
      return type.substitute(renamed).equals(other.type);
    }

    /** Its type, with any type parameters in front. */
    @Override
    public String toString() {
      List<String> letters = new ArrayList<>();
      for (Variable variable : typeParameters) {
        letters.add(
            variable + (variable.bound().equals(Types.ANY) ? "" : " : " + variable.bound()));
      }
      String front = letters.isEmpty() ? "" : "<" + String.join(", ", letters) + "> ";
      return front + type + (variadic ? ", variadic" : "");
    }
  }

  private final TypeDef def;
  private final Variable self;
  private final boolean isPrivate;
  private final List<Named> supertraits = new ArrayList<>();
  private final Map<String, Member> members = new LinkedHashMap<>();
  private final Set<String> effectful = new HashSet<>();
  private @Nullable TypeDef union;

  /** The types that checked code has taken for supertypes of {@link #union}. */
  private final List<Type> aboveUnion = new ArrayList<>();

  /** A trait with no functions yet. */
  public Trait(String name, List<Variable> parameters, boolean isPrivate) {
    this.def = new TypeDef(name, TypeDef.Form.BUILT_IN, parameters).belongingTo(this);
    this.self = new Variable("Self", def.self());
    this.isPrivate = isPrivate;
  }

  /** The trait that a bound names, or null if it names a type. */
  public static @Nullable Trait of(Type bound) {
    return bound instanceof Named named && named.def().form() != TypeDef.Form.UNION
        ? named.def().trait()
        : null;
  }

  public String name() {
    return def.name();
  }

  public TypeDef def() {
    return def;
  }

  /** What {@code Self} is inside the trait. */
  public Variable self() {
    return self;
  }

  public boolean isPrivate() {
    return isPrivate;
  }

  /** Its impls, in the order of their declarations. A predeclared trait has only the built-in. */
  public List<Impl> impls() {
    return def.impls();
  }

  /** Its functions, inherited ones first. */
  public Collection<Member> members() {
    return members.values();
  }

  public @Nullable Member member(String name) {
    return members.get(name);
  }

  /** Adds a function, or replaces an inherited one. */
  public void add(Member member) {
    members.put(member.name(), member);
  }

  public List<Named> supertraits() {
    return supertraits;
  }

  /** Whether this is {@code ancestor} or has it as a supertrait, however far up. */
  public boolean descendsFrom(Trait ancestor) {
    return equals(ancestor)
        || supertraits.stream()
            .map(Trait::of)
            .anyMatch(parent -> parent != null && parent.descendsFrom(ancestor));
  }

  /** Records that some body of this function does input or output, and says whether that is new. */
  public boolean markEffectful(String function) {
    return effectful.add(function);
  }

  /** Whether a call of this function may do input or output, itself or by a default body. */
  public boolean isEffectful(String function) {
    Member member = member(function);
    Trait author = member == null ? null : member.defaultOf();
    return effectful.contains(function)
        || (author != null && (author.effectful.contains(function) || !effectful.isEmpty()));
  }

  public boolean isValidator() {
    return descendsFrom(CoreTraits.VALIDATOR);
  }

  /** A function as a type has it, given the trait's arguments and that type. */
  public Member specialize(Member member, Named trait, Type implementer) {
    Map<Variable, Type> chosen = def.bind(trait.arguments());
    chosen.put(self, implementer);
    return member.substitute(chosen);
  }

  /** Whether a union can have the functions of this trait, by each member having them. */
  public boolean suitsUnions() {
    return def.parameters().isEmpty() && !isValidator() && repeatsSelf() == null;
  }

  /** A function that uses {@code Self} beyond its receiver, if there is one. */
  public @Nullable Member repeatsSelf() {
    for (Member member : members()) {
      List<Type> parts = member.type().parts();
      if (boundsMentionSelf(member)
          || parts.stream().skip(1).anyMatch(part -> part.mentions(self::equals))) {
        return member;
      }
    }
    return null;
  }

  /**
   * Whether the functions for {@code from} can stand in for those for {@code to}.
   *
   * @param dispatched whether parameters of type {@code Self} are left out, as the call tests them
   */
  boolean converts(Type from, Type to, boolean dispatched) {
    for (Member member : from.equals(to) ? List.<Member>of() : members()) {
      List<Type> parameters = new ArrayList<>(member.type().parameters());
      parameters.removeIf(parameter -> dispatched && parameter.equals(self));
      Type rest = new Type.Function(parameters, member.type().result());
      if (boundsMentionSelf(member)
          || !rest.substitute(Map.of(self, from)).isSubtypeOf(rest.substitute(Map.of(self, to)))) {
        return false;
      }
    }
    return true;
  }

  private boolean boundsMentionSelf(Member member) {
    return member.typeParameters().stream().anyMatch(own -> own.bound().mentions(self::equals));
  }

  /** The union of the implementing types, if the trait names one with {@code as}. */
  public @Nullable TypeDef union() {
    return union;
  }

  /** Declares that union. */
  public TypeDef nameUnion(String name) {
    union = new TypeDef(name, TypeDef.Form.UNION, List.of()).belongingTo(this);
    return union;
  }

  /** Records that checked code takes every member of the union for a {@code supertype}. */
  public void assumeOfUnion(Type supertype) {
    if (!aboveUnion.contains(supertype)) {
      aboveUnion.add(supertype);
    }
  }

  /** What a type must be a subtype of to join the union. */
  public List<Type> assumedOfUnion() {
    return aboveUnion;
  }

  @Override
  public String toString() {
    return name();
  }
}
