package dev.hqlbook.check;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.NearestName;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Builds the error for an unknown name, and suggests a built-in with a similar name. */
final class Suggestions {
  private final Context context;

  Suggestions(Context context) {
    this.context = context;
  }

  Failure unbound(String name, Span span) {
    return suggesting(name, new Failure(Kind.UNKNOWN_NAME, "`" + name + "` is not bound", span));
  }

  Failure unknownStep(String name, Span span) {
    return suggesting(
        name, new Failure(Kind.UNKNOWN_STEP, "`" + name + "` is not a pipeline step", span));
  }

  Failure noFunction(CallRequest request, Type receiver) {
    String message = receiver + " has no function `" + request.name() + "`";
    return suggesting(request.name(), new Failure(Kind.UNKNOWN_NAME, message, request.whole()));
  }

  /** The error for a built-in whose module is not imported. {@code whole} includes a receiver. */
  static Failure needsImport(Builtin builtin, boolean qualified, Span span, Span whole) {
    String name = builtin.name();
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
  static Failure ambiguous(CallRequest request, Type input, Collection<String> modules) {
    List<String> names = new ArrayList<>();
    for (String module : modules) {
      names.add(module.equals(Overloads.Overload.PRELUDE) ? preludeFor(input) : module);
    }
    String advised = Exports.lastSegment(names.get(0));
    Collections.sort(names);
    return new Failure(
        Kind.UNKNOWN_NAME,
        "`%s` over %s is declared by `%s`, so the call is ambiguous; qualify it, `%s.%s(…)`"
            .formatted(
                request.name(), input, String.join("` and `", names), advised, request.name()),
        request.form() == CallRequest.Form.DOTTED ? request.whole() : request.span());
  }

  /** The name under which the prelude's functions of this input are known. */
  private static String preludeFor(Type input) {
    if (input.isSubtypeOf(Types.STRING)) {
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
    return Character.isUpperCase(name.codePointAt(0));
  }
}
