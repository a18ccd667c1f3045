package dev.hqlbook.tree;

import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The parameters and result of a built-in, a function or a record constructor. */
public record Signature(
    Callee callee,
    String name,
    List<Type.Variable> typeParameters,
    List<Parameter> parameters,
    Type result) {

  /** The kind of callee, which decides the wording of errors and whether arguments may be named. */
  public enum Callee {
    BUILT_IN,
    FUNCTION,
    CONSTRUCTOR
  }

  /**
   * One parameter.
   *
   * @param name empty for a function that is known only by its type
   * @param type for a variadic one, that of each argument
   */
  public record Parameter(
      String name,
      Type type,
      boolean variadic,
      boolean optional,
      boolean namedOnly,
      @Nullable Expr fallback) {

    public Parameter(String name, Type type, boolean optional) {
      this(name, type, false, optional, false, null);
    }

    public boolean required() {
      return !variadic && !optional && fallback == null;
    }

    /** The type that the body sees. */
    public Type received() {
      return variadic ? Types.LIST.of(type) : type;
    }
  }

  /** A function value whose first parameters have these names. */
  public static Signature of(Type.Function type, List<String> names) {
    List<Parameter> parameters = new ArrayList<>();
    for (Type parameter : type.parameters()) {
      String name = parameters.size() < names.size() ? names.get(parameters.size()) : "";
      parameters.add(new Parameter(name, parameter, false));
    }
    return new Signature(Callee.FUNCTION, "", List.of(), parameters, type.result());
  }

  /** The constructor that takes a record's fields. */
  public static Signature of(TypeDef record) {
    List<Parameter> parameters = new ArrayList<>();
    for (TypeDef.Field field : record.fields()) {
      boolean hasDefault = record.contract().defaults().containsKey(field.name());
      parameters.add(new Parameter(field.name(), field.type(), field.optional() || hasDefault));
    }
    return new Signature(
        Callee.CONSTRUCTOR, record.name(), record.parameters(), parameters, record.self());
  }

  public Type.Function type() {
    List<Type> received = new ArrayList<>();
    for (Parameter parameter : parameters) {
      received.add(parameter.received());
    }
    return new Type.Function(received, result);
  }

  /** Its type, and the bounds of its type parameters: {@code List<T> -> T where T : Orderable}. */
  public String describe() {
    StringJoiner bounds = new StringJoiner(", ", " where ", "").setEmptyValue("");
    for (Type.Variable variable : typeParameters) {
      if (!variable.bound().equals(Types.ANY)) {
        bounds.add(variable + " : " + variable.bound());
      }
    }
    return type().toString() + bounds;
  }

  public boolean isVariadic() {
    return !parameters.isEmpty() && parameters.get(parameters.size() - 1).variadic();
  }

  public int required() {
    int count = 0;
    for (Parameter parameter : parameters) {
      count += parameter.required() ? 1 : 0;
    }
    return count;
  }

  /** How many arguments it takes by position, not counting the rest of a variadic one. */
  public int positional() {
    int count = 0;
    for (Parameter parameter : parameters) {
      count += parameter.namedOnly() ? 0 : 1;
    }
    return count;
  }

  /** Whether a call may give this many arguments, all by position. */
  public boolean takes(int count) {
    return count >= required() && (count <= positional() || isVariadic());
  }

  public int indexOf(String parameter) {
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).name().equals(parameter)) {
        return i;
      }
    }
    return -1;
  }

  /** The type of the first parameter, which a pipe or a receiver fills. */
  public Type input() {
    return parameters.isEmpty() ? Types.NEVER : parameters.get(0).type();
  }
}
