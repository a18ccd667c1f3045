package dev.hqlbook.types;

import static dev.hqlbook.types.TypeDef.builtIn;

import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import dev.hqlbook.types.TypeDef.Field;
import dev.hqlbook.types.TypeDef.Form;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The types of the core language. A family of built-ins may declare more. See {@code
 * book/language/types.md}.
 */
public final class Types {
  /** The top type. Only signatures of built-ins name it; no expression has it. */
  public static final Named ANY = builtIn("Any");

  public static final Named NEVER = builtIn("Never");
  public static final Named UNIT = builtIn("Unit");
  public static final Named DATA = builtIn("Data");
  public static final Named BOOL = builtIn("Bool", DATA);
  public static final Named INT = builtIn("Int", DATA);
  public static final Named FLOAT = builtIn("Float", DATA);
  public static final Named DECIMAL = builtIn("Decimal", DATA);
  public static final Named STRING = builtIn("String", DATA);
  public static final Named ORDERING = builtIn("Ordering");

  /** A bound: Int, Float, Decimal, String, a time type, or a built-in type that declares it. */
  public static final Named ORDERABLE = builtIn("Orderable");

  public static final Named BYTES = builtIn("Bytes", DATA);
  public static final Named DATE = builtIn("Date", DATA);
  public static final Named DATE_TIME = builtIn("DateTime", DATA);
  public static final Named INSTANT = builtIn("Instant", DATA);
  public static final Named DURATION = builtIn("Duration", DATA);

  /** A bound: Int, Float, Decimal, String or Bool. */
  public static final Named SCALAR = builtIn("Scalar", DATA);

  /** Its functions and its name come with a family of built-ins. */
  public static final Named PATH = builtIn("Path", ORDERABLE);

  /** A bound in built-ins: an Orderable type, Data, or an Option of either. */
  public static final Named SORTABLE = builtIn("Sortable");

  /** A bound on keys in built-ins: a Sortable, a list of keys, or what {@code desc} gives. */
  public static final Named SORT_KEY = builtIn("SortKey");

  private static final Variable T = new Variable("T", ANY);
  private static final Variable U = new Variable("U", ANY);
  private static final Variable K = new Variable("K", ANY);

  public static final TypeDef OPTION = generic("Option", T);
  public static final TypeDef RESULT = generic("Result", T, U);
  public static final TypeDef STREAM = generic("Stream", T);
  public static final TypeDef COLLECTION = generic("Collection", T);
  public static final TypeDef SEQ =
      generic("Seq", T).withSupertypes(List.of(COLLECTION.of(T), STREAM.of(T)));
  public static final TypeDef LIST = generic("List", T).withSupertypes(List.of(SEQ.of(T)));
  public static final TypeDef SET = generic("Set", T).withSupertypes(List.of(COLLECTION.of(T)));
  public static final TypeDef MAP = generic("Map", K, T).withInvariant(Set.of(K));
  public static final TypeDef ORDERED_MAP = mapBelow("OrderedMap", MAP);
  public static final TypeDef SORTED_MAP = mapBelow("SortedMap", ORDERED_MAP);

  public static final TypeDef PAIR =
      new TypeDef("Pair", Form.RECORD, List.of(T, U))
          .withFields(List.of(new Field("first", T, false), new Field("second", U, false)));
  public static final TypeDef GROUP =
      new TypeDef("Group", Form.RECORD, List.of(K, T))
          .withFields(List.of(new Field("key", K, false), new Field("items", LIST.of(T), false)));

  /** The supertype of a closed record with defaults and rules. */
  public static final TypeDef TYPE_CONTRACT = new TypeDef("TypeContract", Form.ABSTRACT, List.of());

  /** The supertype of an open one. */
  public static final TypeDef DATA_CONTRACT =
      new TypeDef("DataContract", Form.ABSTRACT, List.of()).withSupertypes(List.of(DATA));

  public static final Named RANGE =
      new TypeDef("Range", Form.RECORD, List.of())
          .withFields(List.of(new Field("start", INT, true), new Field("end", INT, true)))
          .of();

  /** The module {@code crypto} exports it. Its values are never stored, written or compared. */
  public static final TypeDef SECRET_KEY = generic("SecretKey", T);

  /** What {@code over} lends to its {@code into}. Its values are never stored or compared. */
  public static final TypeDef WINDOW = generic("Window", T);

  // The module `logging` exports these two.
  public static final Named LEVEL = builtIn("Level", ORDERABLE);
  public static final TypeDef LOG_EVENT =
      new TypeDef("LogEvent", Form.RECORD, List.of())
          .withFields(
              List.of(
                  new Field("level", LEVEL, false),
                  new Field("logger", STRING, false),
                  new Field("message", STRING, false),
                  new Field("data", DATA, false)));

  /** In a signature, {@code Type<T>} takes the name of a type, as in {@code is(Int)}. */
  public static final TypeDef TYPE = generic("Type", T);

  /** In a signature, {@code Like<T>} takes whatever {@code ==} can compare with a T. */
  public static final TypeDef LIKE = generic("Like", T);

  /** The types above that a program may name. */
  public static final List<TypeDef> PRELUDE =
      List.of(
          NEVER.def(),
          UNIT.def(),
          DATA.def(),
          BOOL.def(),
          INT.def(),
          FLOAT.def(),
          DECIMAL.def(),
          STRING.def(),
          ORDERING.def(),
          ORDERABLE.def(),
          SCALAR.def(),
          OPTION,
          RESULT,
          STREAM,
          COLLECTION,
          SEQ,
          LIST,
          SET,
          MAP,
          ORDERED_MAP,
          SORTED_MAP,
          PAIR,
          RANGE.def(),
          GROUP,
          TYPE_CONTRACT,
          DATA_CONTRACT);

  private Types() {}

  public static Named option(Type content) {
    return OPTION.of(content);
  }

  /** {@code type} seen as its ancestor {@code def}: {@code List<Int>} as a {@code Seq<Int>}. */
  public static @Nullable Named asSupertype(Type type, TypeDef def) {
    if (!(upperBound(type) instanceof Named named) || !named.def().descendsFrom(def)) {
      return null;
    }
    if (named.is(def)) {
      return named;
    }
    for (Named supertype : named.def().supertypes()) {
      if (supertype.def().descendsFrom(def)) {
        return asSupertype(named.specialize(supertype), def);
      }
    }
    return null;
  }

  /** The bound of a type variable, or any other type itself. */
  public static Type upperBound(Type type) {
    return type instanceof Variable variable ? upperBound(variable.bound()) : type;
  }

  /** What is inside any number of Options. */
  public static Type withoutOption(Type type) {
    Named option = asSupertype(type, OPTION);
    return option == null ? type : withoutOption(option.argument(0));
  }

  /** The type as an Option. A type that is already an Option is not wrapped again. */
  public static Type optional(Type type) {
    return asSupertype(type, OPTION) == null ? option(type) : type;
  }

  /** The element type of a collection or stream, or null for any other type. */
  public static @Nullable Type element(Type type) {
    Named container = asSupertype(type, COLLECTION);
    if (container == null) {
      container = asSupertype(type, STREAM);
    }
    return container == null ? null : container.argument(0);
  }

  /** A bound as a program can write it: Orderable for those that only built-ins name. */
  public static Type nameable(Type bound) {
    return bound.equals(SORTABLE) || bound.equals(SORT_KEY) ? ORDERABLE : bound;
  }

  /** Whether it is Date, DateTime, Instant or Duration. */
  public static boolean isTime(Type type) {
    return type.is(DATE.def())
        || type.is(DATE_TIME.def())
        || type.is(INSTANT.def())
        || type.is(DURATION.def());
  }

  /** Whether it is a Stream that is not a Seq, and so may never end. */
  public static boolean isLive(Type type) {
    return upperBound(type).is(STREAM);
  }

  /** Whether its values tell nothing: it is Unit, or the result of a fork of such branches. */
  public static boolean isUnit(Type type) {
    return type.equals(UNIT)
        || (type instanceof Named named
            && named.def().isFork()
            && named.arguments().stream().allMatch(Types::isUnit));
  }

  private static TypeDef generic(String name, Variable... parameters) {
    return new TypeDef(name, Form.BUILT_IN, List.of(parameters));
  }

  private static TypeDef mapBelow(String name, TypeDef parent) {
    return generic(name, K, T).withSupertypes(List.of(parent.of(K, T))).withInvariant(Set.of(K));
  }
}
