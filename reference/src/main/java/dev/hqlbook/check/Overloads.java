package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.library.Builtin;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the overloads of a built-in by name. A signature is parsed when a program first uses it.
 */
final class Overloads {
  /** One signature of a built-in. */
  record Overload(Builtin builtin, Signature signature) {
    /** Whether its first parameter has the shape of {@code input}, bounds aside or not. */
    boolean takes(Type input, boolean withinBounds) {
      if (builtin.decision() != null) {
        return true;
      }
      Inference inference = new Inference(signature.typeParameters());
      inference.supply(signature.input(), input);
      return Application.accepts(inference.solve(signature.input()), input)
          && (!withinBounds || inference.outOfBounds() == null);
    }
  }

  /** {@code string.f} names the built-in {@code f} even where a program has its own. */
  private static final String STRING_MODULE = "string.";

  /**
   * A cache of parsed signatures, shared by all programs because they depend only on the catalog.
   */
  private static final Map<Builtin, List<Overload>> READ = new ConcurrentHashMap<>();

  private final Context context;

  Overloads(Context context) {
    this.context = context;
  }

  /** The built-ins that a call of this name tries, in order. */
  List<Overload> named(String name) {
    List<Overload> overloads = new ArrayList<>();
    for (Builtin builtin : builtins(name)) {
      if (!builtin.isConstant()) {
        overloads.addAll(overloads(builtin));
      }
    }
    return overloads;
  }

  /** Those of {@link #named} that take this input. */
  List<Overload> taking(String name, Type input) {
    List<Overload> taking = named(name);
    taking.removeIf(overload -> !overload.takes(input, true));
    return taking;
  }

  @Nullable Overload constant(String name) {
    for (Builtin builtin : builtins(name)) {
      if (builtin.isConstant()) {
        return overloads(builtin).get(0);
      }
    }
    return null;
  }

  /**
   * {@code env.var} or {@code string.trim} as one name, unless the program binds the first part.
   */
  Expr.@Nullable Name qualified(Expr.Field field) {
    if (!(field.receiver() instanceof Expr.Name module)
        || context.scope.find(module.name()) != null) {
      return null;
    }
    String name = module.name() + "." + field.name();
    return builtins(name).isEmpty() && !name.startsWith(STRING_MODULE)
        ? null
        : new Expr.Name(name, List.of(), field.span());
  }

  void requireImport(Builtin builtin, Span span) {
    String module = builtin.module();
    if (module != null && !context.declared.imports().contains(module)) {
      throw new Failure(
          Kind.UNKNOWN_NAME,
          "`%s` is provided by the `%s` extension: write `import %s`"
              .formatted(builtin.name(), module, module),
          span);
    }
  }

  private static List<Builtin> builtins(String name) {
    boolean prefixed = name.startsWith(STRING_MODULE);
    return Catalog.STANDARD.named(prefixed ? name.substring(STRING_MODULE.length()) : name);
  }

  private List<Overload> overloads(Builtin builtin) {
    List<Overload> known = READ.get(builtin);
    if (known != null) {
      return known;
    }
    List<Overload> read = new ArrayList<>();
    for (String text : builtin.signatures()) {
      Header header = Parser.signature(text);
      read.add(new Overload(builtin, context.types.signature(header, Signature.Callee.BUILT_IN)));
    }
    READ.put(builtin, List.copyOf(read));
    return read;
  }
}
