package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Library.Implied;
import dev.hqlbook.check.contract.RecordInput;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DefaultValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call of a declared type: by a {@code fn} of its name, from Data, or field by field. See
 * {@code book/language/records.md}.
 */
final class Constructors {
  private final Context context;
  private final TypeDef def;

  Constructors(Context context, TypeDef def) {
    this.context = context;
    this.def = def;
  }

  /** The signatures of all three ways. */
  List<Signature> signatures() {
    List<Signature> all = new ArrayList<>(List.of(Signature.of(def)));
    all.add(Signature.of(new Type.Function(List.of(Types.DATA), def.self()), List.of()));
    functions().forEach(function -> all.add(Objects.requireNonNull(function.signature())));
    return all;
  }

  Typed check(CallRequest request) {
    Application byFields = new Application(context.arguments, Signature.of(def), request);
    // Inside such a function the name first means the type, or it could build nothing.
    boolean inside = context.functionName.equals(def.name());
    Typed built = inside ? null : byFunction(request);
    if (built == null && request.form() == CallRequest.Form.PIPED) {
      built = fromData(request);
    }
    if (built == null && (inside || request.arguments().size() == 1) && !fits(byFields)) {
      built = fromData(request);
      built = built == null && inside ? byFunction(request) : built;
    }
    return built != null ? built : byFields(byFields, request);
  }

  private List<Variable> functions() {
    return context.names.constructors().getOrDefault(def, List.of());
  }

  private @Nullable Typed byFunction(CallRequest request) {
    // Those that take a short function go first, since its dot is an error to any other.
    List<Variable> functions = new ArrayList<>(functions());
    functions.sort(
        Comparator.comparing(function -> !applied(function, request).takesShortFunction()));
    for (Variable function : functions) {
      if (fits(applied(function, request))) {
        Signature signature = Objects.requireNonNull(function.signature());
        return context.calls.apply(context.read(function, request.span()), signature, request);
      }
    }
    return null;
  }

  private Application applied(Variable function, CallRequest request) {
    return new Application(
        context.arguments, Objects.requireNonNull(function.signature()), request);
  }

  private boolean fits(Application application) {
    return application.binds() && application.checkPlainArguments().fitsSoFar();
  }

  private Typed byFields(Application application, CallRequest request) {
    if (def.form() != TypeDef.Form.RECORD) {
      String is =
          def.isRecord() ? "abstract: build one of its subtypes" : "a union: build a member";
      throw mismatch("`" + def + "` is " + is, request.span());
    }
    List<Typed> values = application.check().values();
    Type.Named type = (Type.Named) application.result();
    for (int i = 0; i < values.size(); i++) {
      Typed value = values.get(i);
      TypeDef.Field field = def.fields().get(i);
      if (value instanceof Typed.Omitted) {
        Value fallback = DefaultValue.of(def, field.name());
        values.set(
            i,
            fallback == null
                ? Operators.NONE
                : new Typed.Constant(fallback, type.specialize(field.type())));
      } else if (field.optional() && !value.type().isSubtypeOf(type.specialize(field.readType()))) {
        values.set(i, new Typed.Wrap(value));
      }
    }
    return new Typed.Construct(values, type, request.span());
  }

  /** {@code data | Tag}; over an Option, a collection or a stream of Data, each in turn. */
  private @Nullable Typed fromData(CallRequest request) {
    if (request.arguments().size() != 1 || request.arguments().get(0).name != null) {
      return null;
    }
    Argument argument = request.arguments().get(0);
    if (context.arguments.isFunctionLike(argument.syntax)) {
      return null;
    }
    RecordInput input = new RecordInput(argument.check(context.arguments, Types.ANY));
    Type each = input.each();
    if (Types.asSupertype(each, def) != null) {
      // A value that has the type already is unchanged, unless a field takes it: `[leaf] | Node`.
      return fits(new Application(context.arguments, Signature.of(def), request)) && input.isMany()
          ? null
          : input.value();
    }
    if (!isKeyedData(each) || def.form() == TypeDef.Form.ABSTRACT) {
      return null;
    }
    Type.Named record = (Type.Named) readType(request);
    Builtin reader =
        context.names.library().implied(input.isMany() ? Implied.READ_EACH : Implied.READ_ONE);
    return input.read(reader, record, record, request.whole());
  }

  private Type readType(CallRequest request) {
    TypeExpr.Named written =
        new TypeExpr.Named(request.name(), request.callee().typeArguments(), request.span());
    return new TypeTests(context).resolveReadable(written);
  }

  private static boolean isKeyedData(Type type) {
    Type known = Types.upperBound(type);
    return known.equals(Types.DATA)
        || known.isSubtypeOf(Types.MAP.of(Types.STRING, Types.DATA))
        || (known instanceof Type.Named named && named.def().isOpen());
  }
}
