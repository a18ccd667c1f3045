package dev.hqlbook.types;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** A type. Its {@code toString} is the form that programs write and {@code hql check} prints. */
public sealed interface Type {
  /** This type with each variable in {@code chosen} replaced. */
  Type substitute(Map<Variable, Type> chosen);

  /** The types directly inside this one. */
  List<Type> parts();

  /** Whether this type, or one inside it at any depth, passes the test. */
  default boolean mentions(Predicate<Type> test) {
    if (test.test(this)) {
      return true;
    }
    for (Type part : parts()) {
      if (part.mentions(test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is exactly {@code def}, with any type arguments. */
  default boolean is(TypeDef def) {
    return this instanceof Named named && named.def().equals(def);
  }

  /** Whether this type is a subtype of {@code expected}. */
  default boolean isSubtypeOf(Type expected) {
    return Subtyping.PLAIN.isSubtype(this, expected);
  }

  // The records spell out equals and hashCode: the generated ones cost start-up time to link.

  /** A built-in or declared type with its arguments: {@code Int}, {@code Map<String, Tag>}. */
  record Named(TypeDef def, List<Type> arguments) implements Type {
    /** The type argument at {@code index}. */
    public Type argument(int index) {
      return arguments.get(index);
    }

    /** A type from this one's declaration, with this one's arguments filled in. */
    public Type specialize(Type declared) {
      return arguments.isEmpty() ? declared : declared.substitute(def.bind(arguments));
    }

    @Override
    public Type substitute(Map<Variable, Type> chosen) {
      return arguments.isEmpty() ? this : new Named(def, substituteAll(arguments, chosen));
    }

    @Override
    public List<Type> parts() {
      return arguments;
    }

    @Override
    public boolean equals(Object other) {
      return other == this
          || (other instanceof Named that
              && def.equals(that.def)
              && arguments.equals(that.arguments));
    }

    @Override
    public int hashCode() {
      return def.hashCode() * 31 + arguments.hashCode();
    }

    @Override
    public String toString() {
      if (def.isFork()) {
        StringJoiner fields = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < arguments.size(); i++) {
          fields.add(def.fields().get(i).name() + ": " + arguments.get(i));
        }
        return fields.toString();
      }
      return arguments.isEmpty() ? def.name() : def.name() + "<" + list(arguments) + ">";
    }
  }

  /** {@code (Int, Int) -> Bool}. */
  record Function(List<Type> parameters, Type result) implements Type {
    @Override
    public Function substitute(Map<Variable, Type> chosen) {
      return new Function(substituteAll(parameters, chosen), result.substitute(chosen));
    }

    @Override
    public List<Type> parts() {
      List<Type> parts = new ArrayList<>(parameters);
      parts.add(result);
      return parts;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Function that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
      return parts().hashCode();
    }

    @Override
    public String toString() {
      boolean bare = parameters.size() == 1 && !(parameters.get(0) instanceof Function);
      return (bare ? list(parameters) : "(" + list(parameters) + ")") + " -> " + result;
    }
  }

  /** A type parameter, which stands for one subtype of its bound. */
  record Variable(String name, Type bound) implements Type {
    @Override
    public Type substitute(Map<Variable, Type> chosen) {
      return chosen.getOrDefault(this, this);
    }

    @Override
    public List<Type> parts() {
      return List.of();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Variable that && name.equals(that.name) && bound.equals(that.bound);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static List<Type> substituteAll(List<Type> types, Map<Variable, Type> chosen) {
    List<Type> result = new ArrayList<>(types.size());
    for (Type type : types) {
      result.add(type.substitute(chosen));
    }
    return result;
  }

  private static String list(List<Type> types) {
    return types.stream().map(Type::toString).collect(joining(", "));
  }
}
