package dev.hqlbook.check;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.check.shortform.Habits;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.NearestName;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Builds the error for an unknown name, and suggests a built-in with a similar name. */
final class Suggestions {
  private final Context context;

  /** Whether an unbound name is likely a key without its dot, as in SQL. */
  private boolean mayMeanKey;

  Suggestions(Context context) {
    this.context = context;
  }

  /** Does {@code work} where an unbound name is, or is not, likely to be meant as a key. */
  Typed meaningKeys(boolean likely, Supplier<Typed> work) {
    boolean outer = mayMeanKey;
    mayMeanKey = likely;
    try {
      return work.get();
    } finally {
      mayMeanKey = outer;
    }
  }

  Failure unbound(String name, Span span) {
    requireNotPrivate(name, span);
    Failure failure = new Failure(Kind.UNKNOWN_NAME, "`" + name + "` is not bound", span);
    return mayMeanKey && Habits.forName(name) == null
        ? failure.with(Note.HELP, "a key of the element is written `." + name + "`")
        : suggesting(name, failure);
  }

  Failure unknownStep(String name, Span span) {
    requireNotPrivate(name, span);
    return suggesting(
        name, new Failure(Kind.UNKNOWN_STEP, "`" + name + "` is not a pipeline step", span));
  }

  Failure noFunction(CallRequest request, Type receiver) {
    String message = receiver + " has no function `" + request.name() + "`";
    return suggesting(request.name(), new Failure(Kind.UNKNOWN_NAME, message, request.whole()));
  }

  /** Fails if a name that means nothing here is a private type of an imported module. */
  void requireNotPrivate(String name, Span span) {
    String module = context.names.imports().hiderOf(name);
    if (module != null) {
      String message = "`%s` is private to the module `%s`".formatted(name, module);
      throw new Failure(Kind.UNKNOWN_NAME, message, span);
    }
  }

  /**
   * Fails if a module that a plain {@code import} named has the function that a bare name meant.
   */
  void requireNotQualified(String name, Span span, Predicate<Variable> meant) {
    for (Map.Entry<String, Exports> module : context.names.imports().modules().entrySet()) {
      Variable variable = module.getValue().values().get(name);
      if (variable != null && meant.test(variable)) {
        String message =
            "`%1$s` is declared in the module `%2$s`, which is imported qualified: write"
                + " `%3$s.%1$s%4$s`, or `from %2$s import %1$s`";
        String call = variable.type() instanceof Type.Function ? "(…)" : "";
        throw new Failure(
            Kind.UNKNOWN_NAME,
            message.formatted(name, module.getValue().module(), module.getKey(), call),
            span);
      }
    }
  }

  /** The error for a built-in whose module is not imported. {@code whole} includes a receiver. */
  static Failure needsImport(Builtin builtin, boolean qualified, Span span, Span whole) {
    String name = qualified ? builtin.name() : Exports.lastSegment(builtin.name());
    String module = builtin.module();
    if ("io.fs".equals(module) || "io.env".equals(module)) {
      String message = "`%s` is provided by the `%s` extension: write `import %s`";
      return new Failure(Kind.UNKNOWN_NAME, message.formatted(name, module, module), span);
    }
    String statement = qualified ? "import " + module : "from " + module + " import " + name;
    String message = "`%s` is declared in the module `%s`: write `%s`";
    return new Failure(Kind.UNKNOWN_NAME, message.formatted(name, module, statement), whole);
  }

  /** The error for a call whose input the functions of several modules accept. */
  Failure ambiguous(CallRequest request, Type input, List<String> modules, Span span) {
    String advised = Exports.lastSegment(modules.get(0));
    for (Map.Entry<String, Exports> named : context.names.imports().modules().entrySet()) {
      advised = named.getValue().module().equals(modules.get(0)) ? named.getKey() : advised;
    }
    return new Failure(
        Kind.UNKNOWN_NAME,
        "`%s` over %s is declared by `%s`, so the call is ambiguous; qualify it, `%s.%s(…)`"
            .formatted(
                request.name(), input, String.join("` and `", modules), advised, request.name()),
        request.form() == CallRequest.Form.DOTTED ? request.whole() : span);
  }

  /** A built-in's module as errors name it. The prelude's name depends on the input. */
  static String moduleName(String module, Type input) {
    if (!module.equals(Overloads.Overload.PRELUDE)) {
      return module;
    } else if (input.isSubtypeOf(Types.STRING)) {
      return "string";
    } else if (input.isSubtypeOf(Types.INT)
        || input.isSubtypeOf(Types.FLOAT)
        || input.isSubtypeOf(Types.DECIMAL)) {
      return "math";
    }
    return input.is(Types.OPTION) ? "option" : input.is(Types.RESULT) ? "result" : "collections";
  }

  /** Adds the nearest built-in that the file can see, if one is near. */
  Failure suggesting(String name, Failure failure) {
    String habit = Habits.forName(name);
    if (habit != null) {
      return failure.with(Note.HELP, habit);
    }
    List<String> known = new ArrayList<>(context.names.library().preludeNames());
    known.addAll(context.names.imports().functionNames());
    known.removeIf(other -> isCapitalised(other) != isCapitalised(name));
    String nearest = NearestName.nearest(name, known);
    return nearest == null || nearest.equals(name)
        ? failure
        : failure.with(Note.HELP, "did you mean `" + nearest + "`?");
  }

  /** Whether the name looks like a type's. Types are not suggested for a function's name. */
  private static boolean isCapitalised(String name) {
    return !name.isEmpty() && Character.isUpperCase(name.codePointAt(0));
  }
}
