package dev.hqlbook.check.shortform;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Coercion;
import dev.hqlbook.builtin.Library;
import dev.hqlbook.check.pipeline.ExpressionChecker;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.CommonType;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Inserts the conversions of a short function into conditions, operators and results. Outside a
 * short function, each method changes nothing. See {@code book/language/short-functions.md}.
 */
public final class Coercer {
  private final ExpressionChecker checker;
  private final Library library;

  public Coercer(ExpressionChecker checker, Library library) {
    this.checker = checker;
    this.library = library;
  }

  public boolean isActive() {
    return ShortFunctions.encloses(checker.scope());
  }

  /** Whether it is Data or an Option of it, and so of a kind that is known only at run time. */
  static boolean isData(Type type) {
    return Types.upperBound(Types.withoutOption(type)).equals(Types.DATA);
  }

  /** Whether the elements, or the sides of each Pair, are Data or numbers that may be absent. */
  public static boolean holdsData(Type collection) {
    Type element = Objects.requireNonNullElse(Types.element(collection), Types.NEVER);
    List<Type> parts = element.is(Types.PAIR) ? element.parts() : List.of(element);
    return parts.stream().anyMatch(part -> isData(part) || isOption(part))
        && parts.stream().allMatch(part -> isData(part) || isNumber(Types.withoutOption(part)));
  }

  /** The type with Data in the place of a Decimal. */
  public static Type asData(Type type) {
    return type.equals(Types.DECIMAL)
        ? Types.DATA
        : type.equals(Types.option(Types.DECIMAL)) ? Types.option(Types.DATA) : type;
  }

  static boolean isOption(Type type) {
    return Lift.overOption(type) == Lift.OPTION && !Types.withoutOption(type).equals(Types.NEVER);
  }

  static boolean isNumber(Type type) {
    return type.equals(Types.INT) || type.equals(Types.DECIMAL) || type.equals(Types.FLOAT);
  }

  /** Whether a comparison of these types may have a time on one side, and text on the other. */
  public boolean readsTimes(Type a, Type b) {
    return (isData(a) ? mayBeTime(b) : isData(b) && mayBeTime(a)) && isActive();
  }

  private static boolean mayBeTime(Type type) {
    Type held = Types.withoutOption(type);
    return isData(held) || held.equals(Types.STRING) || Types.isTime(held);
  }

  /** Data or an Option of a Bool as a condition, in which what is absent is false. */
  public Typed condition(Typed value, Span span) {
    Type type = value.type();
    boolean converts =
        isData(type) || (isOption(type) && Types.withoutOption(type).equals(Types.BOOL));
    return converts && isActive()
        ? call(Coercion.TO_CONDITION, "", Types.BOOL, span, value)
        : value;
  }

  /** The body of a function, as the condition or the list that its caller wants. */
  public Typed result(Typed body, Type wanted, Span span) {
    if (wanted.equals(Types.BOOL)) {
      return condition(body, span);
    }
    Type held = Types.withoutOption(body.type());
    boolean converts =
        isData(held) || (isOption(body.type()) && Types.asSupertype(held, Types.SEQ) != null);
    if (!converts || !wanted.is(Types.SEQ) || !isActive()) {
      return body;
    }
    Type list = isData(held) ? Types.LIST.of(Types.DATA) : held;
    return call(Coercion.TO_LIST, "flat_map", list, span, body);
  }

  /**
   * Values that need a common type. If one is an Option they all become one or, where that is not
   * enough, they all become Data.
   */
  public List<Typed> alike(List<Typed> values, Span span) {
    if (!isActive()
        || values.stream().noneMatch(one -> isOption(one.type()) || isData(one.type()))
        || haveCommonType(values)) {
      return values;
    }
    List<Typed> options = values.stream().map(Coercer::asOption).toList();
    if (haveCommonType(options) || !values.stream().allMatch(one -> isStorable(one.type()))) {
      return options;
    }
    return values.stream().map(one -> call(Coercion.TO_DATA, "", Types.DATA, span, one)).toList();
  }

  private static boolean haveCommonType(List<Typed> values) {
    Type common = Types.NEVER;
    for (int i = 0; common != null && i < values.size(); i++) {
      common = CommonType.of(common, values.get(i).type());
    }
    return common != null;
  }

  private static boolean isStorable(Type type) {
    return !Comparability.hasNoEquality(type) && !type.mentions(Types.SORT_KEY::equals);
  }

  /**
   * Arithmetic in which an operand is Data or an Option.
   *
   * @param ordinary checks the operator by the rules that hold everywhere
   */
  public Typed arithmetic(
      Expr.Binary binary, Typed left, Typed right, BinaryOperator<Typed> ordinary) {
    Coercion operation =
        switch (binary.operator()) {
          case ADD -> Coercion.ADD;
          case SUBTRACT -> Coercion.SUBTRACT;
          case MULTIPLY -> Coercion.MULTIPLY;
          case DIVIDE -> Coercion.DIVIDE;
          case REMAINDER -> Coercion.REMAINDER;
          default -> null;
        };
    if (operation == null || !isActive()) {
      return ordinary.apply(left, right);
    }
    Type a = Types.withoutOption(left.type());
    Type b = Types.withoutOption(right.type());
    String symbol = binary.operator().symbol();
    // A ratio of two counts of Data would otherwise be 0.
    boolean ofCounts =
        operation == Coercion.DIVIDE
            && a.equals(Types.INT)
            && b.equals(Types.INT)
            && ShortFunctions.isOverData(checker.scope());
    if (ofCounts || (isData(a) ? isData(b) || isNumber(b) : isData(b) && isNumber(a))) {
      return call(operation, symbol, Types.option(Types.DATA), binary.span(), left, right);
    }
    boolean joins = operation == Coercion.ADD && (a.equals(Types.STRING) || b.equals(Types.STRING));
    Unwrapping present = new Unwrapping(checker);
    Typed first = present.content(joins ? asString(left, binary.left()) : left);
    Typed second = present.content(joins ? asString(right, binary.right()) : right);
    return present.around(ordinary.apply(first, second));
  }

  private Typed asString(Typed operand, Expr written) {
    return isData(operand.type())
        ? call(Coercion.TO_STRING, "+", Types.option(Types.STRING), written.span(), operand)
        : operand;
  }

  /**
   * An index or a slice whose positions may be Data or Options.
   *
   * @param subscript checks it, and passes each position through the function that it is given
   */
  public Typed positions(Span span, Function<UnaryOperator<Typed>, Typed> subscript) {
    if (!isActive()) {
      return subscript.apply(UnaryOperator.identity());
    }
    Unwrapping present = new Unwrapping(checker);
    Type option = Types.option(Types.INT);
    return present.around(
        subscript.apply(
            at ->
                present.content(
                    isData(at.type()) ? call(Coercion.TO_INT, "[]", option, span, at) : at)));
  }

  /** An index or a slice, which may be of a string if its receiver is Data. */
  public Typed subscript(Typed receiver, Span span, UnaryOperator<Typed> subscript) {
    if (!isData(receiver.type()) || !isActive()) {
      return subscript.apply(receiver);
    }
    return ifString(Coercion.IS_STRING, receiver, span, subscript, subscript);
  }

  /** Chooses at run time among uses of Data: the first whose test holds, or else the last. */
  Typed choose(Typed data, Span span, List<Coercion> tests, List<UnaryOperator<Typed>> uses) {
    Variable held = checker.scope().block().declare("$data", data.type());
    held.setDefinition(data);
    Typed read = checker.read(held, span);
    List<Typed> all = alike(uses.stream().map(use -> use.apply(read)).toList(), span);
    Typed chosen = all.get(tests.size());
    for (int i = tests.size() - 1; i >= 0; i--) {
      Type type =
          Objects.requireNonNullElse(CommonType.of(all.get(i).type(), chosen.type()), Types.ANY);
      chosen =
          new Typed.Choice(
              call(tests.get(i), "", Types.BOOL, span, read), all.get(i), chosen, type);
    }
    return new Typed.Let(held, data, chosen);
  }

  /** Chooses at run time between a use of Data as a String, and another use of it. */
  Typed ifString(
      Coercion test,
      Typed data,
      Span span,
      UnaryOperator<Typed> ofString,
      UnaryOperator<Typed> ofOther) {
    UnaryOperator<Typed> asString =
        read ->
            ofString.apply(
                test == Coercion.IS_NO_LIST
                    ? read
                    : call(Coercion.KNOWN_STRING, "", Types.STRING, span, read));
    return choose(data, span, List.of(test), List.of(asString, ofOther));
  }

  /** A call of a coercion, for the operator or built-in named {@code user}. */
  Typed call(Coercion coercion, String user, Type result, Span span, Typed... arguments) {
    List<Typed> values = List.of(arguments);
    List<Type> types = values.stream().map(Typed::type).toList();
    Call.Site site =
        new Call.Site(user, span, types, Collections.nCopies(values.size(), span), result);
    return new Typed.BuiltinCall(library.coercion(coercion), site, values, Lift.NONE, false);
  }

  static Typed asOption(Typed value) {
    return Lift.overOption(value.type()) == Lift.OPTION ? value : new Typed.Wrap(value);
  }
}
