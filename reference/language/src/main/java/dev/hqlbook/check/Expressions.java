package dev.hqlbook.check;

import dev.hqlbook.check.pipeline.Branches;
import dev.hqlbook.check.shortform.ShortFunctions;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.StringValue;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Dispatches each kind of expression to the class that checks it. The expected type is a hint for
 * lambdas and literals, and is Any when unknown. The caller must test the resulting type itself.
 */
final class Expressions {
  /** The most parts in a type. A type can double in size with each statement. */
  private static final int MAX_TYPE_SIZE = 10_000;

  private final Context context;
  private @Nullable Expr declaredValue;
  private Type declaredType = Types.ANY;

  /** The parts of a call with holes that {@link Holes} checks itself, given the expected type. */
  final IdentityHashMap<Expr, Function<Type, Typed>> standIns = new IdentityHashMap<>();

  Expressions(Context context) {
    this.context = context;
  }

  Typed check(Expr expression, Type expected) {
    Function<Type, Typed> standIn = standIns.isEmpty() ? null : standIns.get(expression);
    return standIn != null ? standIn.apply(expected) : checkAsWritten(expression, expected);
  }

  Typed checkAsWritten(Expr expression, Type expected) {
    Guard.poll();
    Typed typed = dispatch(expression, expected);
    if (size(typed.type(), MAX_TYPE_SIZE) > MAX_TYPE_SIZE) {
      String message = "a type has at most " + MAX_TYPE_SIZE + " parts";
      throw new Failure(Kind.LIMIT_EXCEEDED, message, expression.span());
    }
    return typed;
  }

  /**
   * Checks an expression in its own scope, so that the names its tees bind are not visible after
   * it. Use it for an expression that may be skipped or evaluated later.
   */
  Typed checkInOwnScope(Expr expression, Type expected) {
    return context.within(context.scope.block(), () -> check(expression, expected));
  }

  /** Checks the whole value of something declared as {@code type}, which makes a read typed. */
  Typed declaredAs(Expr expression, Type type) {
    declaredValue = type.equals(Types.ANY) ? null : expression;
    declaredType = type;
    return check(expression, type);
  }

  /** The type that {@link #declaredAs} gave this very expression. Ask before checking its parts. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Type declaredFor(Expr expression) {
    return expression == declaredValue ? declaredType : null;
  }

  private Typed dispatch(Expr expr, Type expected) {
    return switch (expr.kind()) {
      case INT_LITERAL ->
          new Typed.Constant(new IntValue(((Expr.IntLiteral) expr).value()), Types.INT);
      case FLOAT_LITERAL ->
          new Typed.Constant(new FloatValue(((Expr.FloatLiteral) expr).value()), Types.FLOAT);
      case DECIMAL_LITERAL ->
          new Typed.Constant(new DecimalValue(((Expr.DecimalLiteral) expr).value()), Types.DECIMAL);
      case STRING_LITERAL ->
          new Typed.Constant(new StringValue(((Expr.StringLiteral) expr).value()), Types.STRING);
      case BOOL_LITERAL ->
          new Typed.Constant(BoolValue.of(((Expr.BoolLiteral) expr).value()), Types.BOOL);
      case LIST_LITERAL ->
          new Literals(context)
              .collection(Types.LIST, ((Expr.ListLiteral) expr).elements(), expected);
      case SET_LITERAL ->
          new Literals(context)
              .collection(Types.SET, ((Expr.SetLiteral) expr).elements(), expected);
      case DATA_LITERAL -> new Literals(context).data((Expr.DataLiteral) expr, expected);
      case NAME -> new Names(context).value((Expr.Name) expr, expected);
      case OPERATOR_NAME -> new Names(context).operator((Expr.OperatorName) expr, expected);
      case LAMBDA -> new Functions(context).lambda((Expr.Lambda) expr, expected);
      case BINARY -> new Operators(context).binary((Expr.Binary) expr);
      case NOT -> new Operators(context).not((Expr.Not) expr);
      case GIVEN -> new Operators(context).given((Expr.Given) expr, expected);
      case MATCH -> new Matches(context).match((Expr.Match) expr, expected);
      case FIELD -> new MemberAccess(context).field((Expr.Field) expr, expected);
      case INDEX -> new MemberAccess(context).index((Expr.Index) expr);
      case SLICE -> new MemberAccess(context).slice((Expr.Slice) expr);
      case CALL -> context.calls.call((Expr.Call) expr, expected);
      case PIPE -> context.calls.pipe((Expr.Pipe) expr, expected);
      case TEE -> new Branches(context.pipelines).tee((Expr.Tee) expr);
      case FORK -> new Branches(context.pipelines).fork((Expr.Fork) expr);
      case UNPACKED -> new MemberAccess(context).unpacked((Expr.Unpacked) expr);
      case ELEMENT -> new ShortFunctions(context.pipelines).element((Expr.Element) expr);
      case DOTTED -> new ShortFunctions(context.pipelines).argument((Expr.Dotted) expr, expected);
      case HOLE ->
          context.read(Objects.requireNonNull(context.scope.find(Branches.INPUT)), expr.span());
    };
  }

  /** Counts the parts of a type, but stops soon after {@code most}. */
  private static int size(Type type, int most) {
    int size = 1;
    for (Type part : type.parts()) {
      size += size > most ? 0 : size(part, most - size);
    }
    return size;
  }
}
