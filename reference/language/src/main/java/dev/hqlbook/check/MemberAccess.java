package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Library.Implied;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Checks {@code x.name}, {@code x[i]} and {@code x[a:b]}. Each gives {@code none} when x is {@code
 * none}. See {@code book/language/data.md}, {@code book/language/records.md} and {@code
 * book/language/options.md}.
 */
final class MemberAccess {
  private final Context context;

  MemberAccess(Context context) {
    this.context = context;
  }

  Typed field(Expr.Field field, Type expected) {
    Expr.Name qualified = context.overloads.qualified(field);
    if (qualified != null) {
      return context.expressions.check(qualified, expected);
    }
    Typed receiver = context.expressions.check(field.receiver(), Types.ANY);
    Type held = Types.upperBound(Types.withoutOption(receiver.type()));
    Typed declared = recordField(receiver, field.name());
    if (declared != null) {
      return declared;
    }
    if (held.equals(Types.DATA)) {
      return new Typed.Key(receiver, field.name(), field.span());
    }
    if (held.equals(Types.NEVER)) {
      return receiver;
    }
    // A field comes with its value, whichever of a module's names are imported.
    List<Overloads.Overload> overloads = context.overloads.taking(field.name(), held);
    if (overloads.isEmpty()) {
      overloads = context.overloads.unimported(field.name());
    }
    overloads.removeIf(one -> !one.builtin().has(Builtin.Trait.FIELD) || !one.takes(held, true));
    if (!overloads.isEmpty()) {
      List<Argument> input = List.of(new Argument(field.receiver(), receiver));
      CallRequest request = new CallRequest(field.name(), input, field.nameSpan(), expected);
      return new BuiltinCalls(context, request, overloads).check();
    }
    String message = receiver.type() + " has no field `" + field.name() + "`";
    Failure failure = new Failure(Kind.UNKNOWN_FIELD, message, field.span());
    if (context.coercer.isActive()
        && !context.overloads.taking(field.name(), held).isEmpty()
        && !Types.DATA.equals(Types.element(held))) {
      throw failure.with(
          Note.HELP, "a function is called with parentheses: `.%s()`".formatted(field.name()));
    }
    throw Types.DATA.equals(Types.element(held))
        ? failure.with(
            Note.HELP,
            "`map(.%s)` reads the key of each document, and `one` takes a file's only document"
                .formatted(field.name()))
        : failure;
  }

  /** A field that a destructuring binds. See {@code book/language/fork.md}. */
  Typed unpacked(Expr.Unpacked unpacked) {
    Variable held = Objects.requireNonNull(context.scope.find(Expr.Unpacked.RECORD));
    Typed record = context.read(held, unpacked.span());
    if (record.type().equals(Types.NEVER)) {
      return record;
    }
    if (!(Types.upperBound(record.type()) instanceof Type.Named type && type.def().isRecord())) {
      throw mismatch(
          "only a fork's result or a declared record has fields to bind, not " + record.type(),
          unpacked.record());
    }
    Typed field = recordField(record, unpacked.field());
    if (field == null) {
      String message = record.type() + " has no field `" + unpacked.field() + "`";
      throw new Failure(Kind.UNKNOWN_FIELD, message, unpacked.span());
    }
    return field;
  }

  /** The field, if the receiver is a declared record that has it, or an Option of one. */
  static @Nullable Typed recordField(Typed receiver, String name) {
    if (!(Types.upperBound(Types.withoutOption(receiver.type())) instanceof Type.Named record)
        || record.def().indexOf(name) < 0) {
      return null;
    }
    Type type = record.specialize(record.def().fields().get(record.def().indexOf(name)).readType());
    Lift lift = Lift.overOption(receiver.type());
    return new Typed.Field(receiver, name, lift, type);
  }

  Typed index(Expr.Index index) {
    return context.coercer.positions(index.span(), toInt -> index(index, toInt));
  }

  private Typed index(Expr.Index index, UnaryOperator<Typed> toInt) {
    Typed receiver = context.expressions.check(index.receiver(), Types.ANY);
    Type held = Types.upperBound(Types.withoutOption(receiver.type()));
    if (Types.isLive(held)) {
      throw TypeErrors.needsFinite("[]", held, index.span());
    }
    if (!TraitCalls.indexes(receiver.type()) && !TraitCalls.slices(receiver.type())) {
      requirePositions(held, index.span());
    }
    Typed position = toInt.apply(context.expressions.checkInOwnScope(index.position(), Types.INT));
    if (!position.type().equals(Types.NEVER) && position.type().isSubtypeOf(Types.RANGE)) {
      if (!TraitCalls.slices(receiver.type())) {
        requirePositions(held, index.span());
      }
      return held.equals(Types.NEVER)
          ? receiver
          : context.traitCalls.subscript(CoreTraits.SLICE, receiver, position, index.span());
    }
    requireInt(position, index.position());
    if (TraitCalls.indexes(receiver.type())) {
      return context.traitCalls.subscript(CoreTraits.INDEX, receiver, position, index.span());
    }
    requirePositions(held, index.span());
    Type element = held.equals(Types.BYTES) ? Types.INT : Types.element(held);
    Type result = Types.option(element == null ? held : element);
    return context.coercer.subscript(
        receiver,
        index.span(),
        value -> call(Implied.INDEX, List.of(value, position), result, index.span()));
  }

  Typed slice(Expr.Slice slice) {
    return context.coercer.positions(slice.span(), toInt -> slice(slice, toInt));
  }

  private Typed slice(Expr.Slice slice, UnaryOperator<Typed> toInt) {
    Typed receiver = context.expressions.check(slice.receiver(), Types.ANY);
    Type held = Types.upperBound(Types.withoutOption(receiver.type()));
    List<Typed> arguments =
        List.of(receiver, position(slice.from(), toInt), position(slice.to(), toInt));
    if (TraitCalls.slices(receiver.type())) {
      List<Typed> ends = new ArrayList<>(arguments.subList(1, 3));
      ends.replaceAll(end -> end instanceof Typed.Omitted ? Operators.NONE : new Typed.Wrap(end));
      Typed range = new Typed.Construct(ends, Types.RANGE, slice.span());
      return context.traitCalls.subscript(CoreTraits.SLICE, receiver, range, slice.span());
    }
    if (Types.isLive(held)) {
      Type result = slice.to() == null ? held : new Type.Named(Types.LIST, held.parts());
      return call(Implied.SLICE_STREAM, arguments, result, slice.span());
    }
    requirePositions(held, slice.span());
    return context.coercer.subscript(
        receiver,
        slice.span(),
        value ->
            call(
                Implied.SLICE,
                List.of(value, arguments.get(1), arguments.get(2)),
                held,
                slice.span()));
  }

  private Typed call(Implied implied, List<Typed> arguments, Type result, Span span) {
    Lift lift = Lift.overOption(arguments.get(0).type());
    Builtin builtin = context.names.library().implied(implied);
    return BuiltinCalls.implied(context, builtin, arguments, result, lift, span);
  }

  private static void requirePositions(Type held, Span span) {
    if (!held.isSubtypeOf(Types.SEQ.of(Types.ANY))
        && !held.equals(Types.STRING)
        && !held.equals(Types.BYTES)
        && !held.equals(Types.DATA)) {
      Failure failure = mismatch(held + " has no positions", span);
      boolean map = Types.asSupertype(held, Types.MAP) != null;
      throw map ? failure.with(Note.HELP, "read a key with `.get(key)`") : failure;
    }
  }

  private Typed position(@Nullable Expr written, UnaryOperator<Typed> toInt) {
    if (written == null) {
      return new Typed.Omitted();
    }
    return requireInt(
        toInt.apply(context.expressions.checkInOwnScope(written, Types.INT)), written);
  }

  private static Typed requireInt(Typed position, Expr written) {
    if (!position.type().isSubtypeOf(Types.INT)) {
      Failure failure = mismatch("a position is an Int, not " + position.type(), written.span());
      boolean key = position.type().equals(Types.STRING);
      throw key ? failure.with(Note.HELP, "read a key with `.get(key)`") : failure;
    }
    return position;
  }
}
