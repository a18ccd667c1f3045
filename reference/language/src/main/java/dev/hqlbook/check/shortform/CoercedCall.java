package dev.hqlbook.check.shortform;

import dev.hqlbook.builtin.Coercion;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.pipeline.ExpressionChecker;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call of a built-in inside a short function. It finds, for each argument that is Data or
 * an Option, a type with which some signature fits, and converts the argument to that. The call is
 * then checked as any other. See {@code book/language/short-functions.md}.
 */
public final class CoercedCall {
  private static final Type LIST = Types.LIST.of(Types.DATA);
  private static final Type STRINGS = Types.LIST.of(Types.STRING);

  /**
   * The kinds that Data may hold, in the order in which they are tried. A Decimal loses nothing.
   */
  private static final List<Type> KINDS =
      List.of(
          LIST,
          STRINGS,
          Types.DECIMAL,
          Types.FLOAT,
          Types.INT,
          Types.BOOL,
          Types.STRING,
          Types.DATE_TIME,
          Types.DATE,
          Types.INSTANT,
          Types.DURATION);

  /** The times among which a value chooses. A date comes first, since it is a DateTime too. */
  private static final List<Type> TIMES = List.of(Types.DATE, Types.DATE_TIME, Types.INSTANT);

  private final ExpressionChecker checker;
  private final Coercer coercer;
  private final CallRequest request;
  private final List<Argument> arguments;
  private final Function<CallRequest, Typed> ordinary;
  private final List<Signature> signatures;

  /**
   * The positions of the arguments that may be converted, with Data first since it has a choice.
   */
  private final List<Integer> open = new ArrayList<>();

  /** The {@code ordinary} check is that of a call outside any short function. */
  public CoercedCall(
      ExpressionChecker checker,
      Coercer coercer,
      CallRequest request,
      Function<CallRequest, Typed> ordinary) {
    this.checker = checker;
    this.coercer = coercer;
    this.request = request;
    this.arguments = request.arguments();
    this.ordinary = ordinary;
    this.signatures = new ArrayList<>(checker.builtins(request.name()));
  }

  public Typed check() {
    signatures.removeIf(signature -> !application(signature, arguments).binds());
    if (signatures.isEmpty() || arguments.isEmpty()) {
      return ordinary.apply(request);
    }
    checkPlainArguments();
    findOpenArguments();
    Map<Integer, Type> types = open.isEmpty() ? null : search(Map.of());
    if (types == null) {
      return ordinary.apply(request);
    }
    // A built-in such as `size` takes a string too, so only the value can choose.
    for (int position : open) {
      Type type = Objects.requireNonNull(types.get(position));
      boolean mayBeTime = isData(position) && (TIMES.contains(type) || type.equals(Types.STRING));
      Typed timed = mayBeTime ? byKindOfTime(position, types) : null;
      if (timed != null) {
        return timed;
      }
      boolean mayBeString = isData(position) && (isList(type) || Coercer.isNumber(type));
      Map<Integer, Type> forString = mayBeString ? search(Map.of(position, Types.STRING)) : null;
      if (forString != null) {
        return coercer.ifString(
            stringTest(position, type),
            value(position),
            arguments.get(position).span(),
            string -> converted(forString, Map.of(position, string)),
            other -> converted(types, Map.of(position, other)));
      }
    }
    return converted(types, Map.of());
  }

  /** The call for whichever time the value holds, or null if the built-in takes no other kind. */
  private @Nullable Typed byKindOfTime(int position, Map<Integer, Type> otherwise) {
    List<Coercion> tests = new ArrayList<>();
    List<UnaryOperator<Typed>> uses = new ArrayList<>();
    for (Type time : TIMES) {
      Map<Integer, Type> types =
          time.equals(otherwise.get(position)) ? null : search(Map.of(position, time));
      if (types != null) {
        tests.add(coercion("IS_", time));
        uses.add(value -> converted(types, Map.of(position, value)));
      }
    }
    uses.add(value -> converted(otherwise, Map.of(position, value)));
    return tests.isEmpty()
        ? null
        : coercer.choose(value(position), arguments.get(position).span(), tests, uses);
  }

  private static Coercion coercion(String prefix, Type type) {
    return Coercion.valueOf(prefix + type.toString().toUpperCase(Locale.ROOT));
  }

  /** An absent input is an empty list, but an absent key of `with` is no empty path. */
  private static Coercion stringTest(int position, Type otherwise) {
    if (!isList(otherwise)) {
      return Coercion.IS_TEXT;
    }
    return position == 0 ? Coercion.IS_STRING : Coercion.IS_NO_LIST;
  }

  /** Checks the arguments whose types do not depend on the signature. */
  private void checkPlainArguments() {
    for (int i = 0; i < arguments.size(); i++) {
      int position = i;
      Argument argument = arguments.get(i);
      List<Signature> late = new ArrayList<>(signatures);
      late.removeIf(signature -> !isLate(signature, position));
      Expr written = argument.syntax instanceof Expr.Dotted dots ? dots.body() : argument.syntax;
      if (!late.isEmpty()) {
        signatures.retainAll(late);
      } else if (!Argument.isLiteral(written) || i == 0) {
        argument.check(checker.arguments(), Types.ANY);
      }
    }
  }

  private boolean isLate(Signature signature, int position) {
    Application application = application(signature, arguments);
    return application.isLate(application.placement.all().get(position));
  }

  private void findOpenArguments() {
    List<Integer> others = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (isData(i)) {
        open.add(i);
      } else if (arguments.get(i).isChecked()) {
        others.add(i);
      }
    }
    others.removeIf(position -> choices(position).size() == 1);
    open.addAll(others);
    // `.tags | map(f)` is a step on the list, and not on the Option around it.
    if (isData(0) && signatures.stream().anyMatch(one -> Types.element(one.input()) != null)) {
      signatures.removeIf(signature -> signature.input().is(Types.OPTION));
    }
  }

  /** The types that an argument can be given, with its own first. */
  private List<Type> choices(int position) {
    Type type = arguments.get(position).type();
    Type held = Types.withoutOption(type);
    Set<Type> choices = new LinkedHashSet<>(List.of(type));
    if (Coercer.isOption(type)) {
      choices.add(held);
    }
    Type element = Types.asSupertype(held, Types.SEQ) == null ? null : Types.element(held);
    if (Coercer.isData(type)) {
      choices.addAll(KINDS);
    } else if (element != null
        && (Coercer.isData(element) || element.equals(Types.option(Types.STRING)))) {
      choices.add(STRINGS);
    } else if (Coercer.isNumber(held) && !held.equals(Types.FLOAT) && !open.isEmpty()) {
      // A number beside Data widens with it, as in `max(.n, 0)`.
      choices.addAll(isData(open.get(0)) ? List.of(Types.DECIMAL, Types.FLOAT) : List.of());
    }
    return List.copyOf(choices);
  }

  /** Extends the types chosen so far to all the open arguments, or gives null if none fit. */
  private @Nullable Map<Integer, Type> search(Map<Integer, Type> chosen) {
    if (!fits(chosen)) {
      return null;
    } else if (chosen.size() == open.size()) {
      return chosen;
    }
    int position = open.stream().filter(at -> !chosen.containsKey(at)).findFirst().orElseThrow();
    for (Type type : choices(position)) {
      Map<Integer, Type> more = new HashMap<>(chosen);
      more.put(position, type);
      Map<Integer, Type> found = search(more);
      // What fits as it is has no other reading, which also keeps the search short.
      if (found != null || (type.equals(arguments.get(position).type()) && fits(more))) {
        return found;
      }
    }
    return null;
  }

  private boolean fits(Map<Integer, Type> chosen) {
    List<Argument> trial = new ArrayList<>(arguments);
    for (int position : open) {
      Type type = chosen.get(position);
      Typed standIn = type == null ? null : new Typed.Constant(Empty.UNIT, type);
      trial.set(position, arguments.get(position).as(standIn));
    }
    return signatures.stream().anyMatch(signature -> application(signature, trial).fitsSoFar());
  }

  /** The call with its arguments converted, of which some have other values. */
  private Typed converted(Map<Integer, Type> types, Map<Integer, Typed> others) {
    Unwrapping present = new Unwrapping(checker);
    List<Argument> all = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      Type type = types.get(i);
      Typed value = argument.isChecked() ? others.getOrDefault(i, value(i)) : null;
      if (value != null && type != null && !type.equals(value.type())) {
        value = convert(value, type, argument.span());
        // The language lifts a call over its input by itself.
        boolean isInput = i == 0 && argument.name == null && arguments.size() == 1;
        value = isInput || (i == 0 && Types.element(type) != null) ? value : present.content(value);
      }
      all.add(argument.as(value));
    }
    return present.around(ordinary.apply(request.with(all)));
  }

  /** The value as the type, or as an Option of it. */
  private Typed convert(Typed value, Type type, Span span) {
    if (type.equals(Types.withoutOption(value.type()))) {
      return value;
    } else if (isList(type)) {
      Coercion coercion = type.equals(LIST) ? Coercion.TO_LIST : Coercion.TO_STRINGS;
      return coercer.call(coercion, request.name(), type, span, value);
    }
    return coercer.call(coercion("TO_", type), request.name(), Types.option(type), span, value);
  }

  private static boolean isList(Type type) {
    return type.equals(LIST) || type.equals(STRINGS);
  }

  private boolean isData(int position) {
    return arguments.get(position).isChecked() && Coercer.isData(arguments.get(position).type());
  }

  private Typed value(int position) {
    return arguments.get(position).check(checker.arguments(), Types.ANY);
  }

  private Application application(Signature signature, List<Argument> given) {
    return new Application(checker.arguments(), signature, request.with(given));
  }
}
