package dev.hqlbook.types;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The declaration behind a named type. Two declarations are never equal, whatever their names.
 *
 * <p>Declarations may refer to each other, so one is named first and given its body afterwards,
 * before any program runs.
 */
public final class TypeDef {
  /** How values of the type come to be. */
  public enum Form {
    BUILT_IN,
    RECORD,
    /** A record that only its subtypes build. */
    ABSTRACT,
    UNION
  }

  /**
   * A record's field.
   *
   * @param type the declared type; an optional field reads as an Option of it
   */
  public record Field(String name, Type type, boolean optional) {
    /** The type that reading the field gives. */
    public Type readType() {
      return optional ? Types.option(type) : type;
    }

    /** Whether its type depends on the record's type arguments. */
    public boolean isGeneric() {
      return type.mentions(Type.Variable.class::isInstance);
    }
  }

  private final String name;
  private final Form form;
  private final List<Type.Variable> parameters;
  private List<Type.Named> supertypes = List.of();

  /** The definitions of the supertypes. The checker walks them more than it does anything else. */
  private TypeDef[] parents = {};

  private List<Field> fields = List.of();
  private List<Type> members = List.of();
  private Set<Type.Variable> invariant = Set.of();
  private Contract contract = Contract.NONE;
  private boolean effectfulRules;
  private boolean fork;
  private @Nullable Trait trait;
  private List<Impl> impls = List.of();
  private volatile @Nullable Object attachment;

  /** A declaration with no body yet. */
  public TypeDef(String name, Form form, List<Type.Variable> parameters) {
    this.name = name;
    this.form = form;
    this.parameters = List.copyOf(parameters);
  }

  /** A built-in type with no parameters, such as {@code File}. */
  public static Type.Named builtIn(String name, Type.Named... supertypes) {
    return new TypeDef(name, Form.BUILT_IN, List.of()).withSupertypes(List.of(supertypes)).of();
  }

  /**
   * The record that a fork with these branches gives. It has a type parameter for each, and equals
   * that of any other fork with the same names in the same order.
   */
  public static TypeDef fork(List<String> branches) {
    List<Type.Variable> parameters = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (String branch : branches) {
      Type.Variable type = new Type.Variable("$" + branch, Types.ANY);
      parameters.add(type);
      fields.add(new Field(branch, type, false));
    }
    String name = "{" + String.join(", ", branches) + "}";
    TypeDef def = new TypeDef(name, Form.RECORD, parameters).withFields(fields);
    def.fork = true;
    return def;
  }

  /** Whether it is the result of a fork, which no program declares. */
  public boolean isFork() {
    return fork;
  }

  @Override
  public boolean equals(Object other) {
    return other == this || (fork && other instanceof TypeDef that && name.equals(that.name));
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Sets the direct supertypes. */
  public TypeDef withSupertypes(List<Type.Named> direct) {
    supertypes = List.copyOf(direct);
    parents = new TypeDef[this.supertypes.size()];
    for (int i = 0; i < parents.length; i++) {
      parents[i] = this.supertypes.get(i).def();
    }
    return this;
  }

  /** Sets a record's fields, inherited ones first. */
  public TypeDef withFields(List<Field> all) {
    fields = List.copyOf(all);
    return this;
  }

  /** Sets a record's defaults and rules. */
  public TypeDef withContract(Contract all) {
    contract = all;
    return this;
  }

  /** Records that one of its own rules does input or output, and says whether that is new. */
  public boolean markEffectfulRules() {
    boolean isNew = !effectfulRules;
    effectfulRules = true;
    return isNew;
  }

  /** Whether one of its rules, inherited ones included, does input or output. */
  public boolean hasEffectfulRules() {
    for (Contract.Rule rule : contract.rules()) {
      if (rule.owner().effectfulRules) {
        return true;
      }
    }
    return false;
  }

  /** Sets a union's members. */
  public TypeDef withMembers(List<Type> all) {
    members = List.copyOf(all);
    return this;
  }

  /** Sets the parameters whose arguments must match exactly. The others are covariant. */
  public TypeDef withInvariant(Set<Type.Variable> exact) {
    invariant = Set.copyOf(exact);
    return this;
  }

  /** The type with these arguments. */
  public Type.Named of(Type... arguments) {
    return new Type.Named(this, List.of(arguments));
  }

  /** The type as its own declaration sees it, with its parameters as arguments. */
  public Type.Named self() {
    return new Type.Named(this, List.copyOf(parameters));
  }

  public String name() {
    return name;
  }

  public Form form() {
    return form;
  }

  public List<Type.Variable> parameters() {
    return parameters;
  }

  public List<Type.Named> supertypes() {
    return supertypes;
  }

  public List<Field> fields() {
    return fields;
  }

  public Contract contract() {
    return contract;
  }

  public List<Type> members() {
    return members;
  }

  /** Whether it is a record, abstract or not. */
  public boolean isRecord() {
    return form == Form.RECORD || form == Form.ABSTRACT;
  }

  /** Whether the argument at {@code index} must match exactly. */
  public boolean isInvariant(int index) {
    return invariant.contains(parameters.get(index));
  }

  /** Whether this is {@code ancestor} or declares it as a supertype, however far up. */
  public boolean descendsFrom(TypeDef ancestor) {
    if (equals(ancestor)) {
      return true;
    }
    for (TypeDef parent : parents) {
      if (parent.descendsFrom(ancestor)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a record that keeps keys it does not declare. */
  public boolean isOpen() {
    return isRecord() && descendsFrom(Types.DATA.def());
  }

  /** Whether it is a record that may have defaults and rules. */
  public boolean isContract() {
    return descendsFrom(Types.TYPE_CONTRACT) || descendsFrom(Types.DATA_CONTRACT);
  }

  /** The trait that it stands for as a bound, or of whose implementing types it is the union. */
  public @Nullable Trait trait() {
    return trait;
  }

  TypeDef belongingTo(Trait owner) {
    trait = owner;
    return this;
  }

  /** The impls that are listed on it: those of a trait, or those for a type. */
  public List<Impl> impls() {
    return impls;
  }

  void addImpl(Impl impl) {
    impls = impls.isEmpty() ? new ArrayList<>() : impls;
    impls.add(impl);
  }

  void removeImpl(Impl impl) {
    impls.remove(impl);
  }

  /** Whether a program has an impl for it or for a supertype. */
  public boolean inheritsImpls() {
    boolean found = !impls.isEmpty();
    for (int i = 0; !found && i < supertypes.size(); i++) {
      found = supertypes.get(i).def().inheritsImpls();
    }
    return found;
  }

  /** The program's impls for it and for its supertypes. */
  public List<Impl> inheritedImpls() {
    Set<Impl> all = new LinkedHashSet<>(impls);
    supertypes.forEach(supertype -> all.addAll(supertype.def().inheritedImpls()));
    return List.copyOf(all);
  }

  /**
   * Records that checked code takes each member of this union for a {@code supertype}. That limits
   * the members which a later file or REPL line may add to the union of a trait.
   */
  public void assumeOfMembers(Type supertype) {
    if (trait != null) {
      trait.assumeOfUnion(supertype);
    }
  }

  /** The position of the named field, or -1. */
  public int indexOf(String field) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(field)) {
        return i;
      }
    }
    return -1;
  }

  /** Pairs each parameter with its argument. */
  public Map<Type.Variable, Type> bind(List<Type> arguments) {
    Map<Type.Variable, Type> chosen = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      chosen.put(parameters.get(i), arguments.get(i));
    }
    return chosen;
  }

  @Override
  public String toString() {
    return name;
  }

  /**
   * Returns what {@code derive} makes of this type, and caches it for as long as the type lives.
   * There is one slot, which holds the keys that the type's records share.
   */
  public <T> T attachment(Class<T> as, Function<TypeDef, T> derive) {
    Object known = attachment;
    if (!as.isInstance(known)) {
      known = derive.apply(this);
      attachment = known;
    }
    return as.cast(known);
  }
}
