package dev.hqlbook.check;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.check.scope.Imports;
import dev.hqlbook.check.shortform.Coercer;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the overloads of a built-in by name. A signature is parsed when a program first uses it.
 */
final class Overloads {
  /** One signature of a built-in, and the text that declares it. */
  record Overload(Builtin builtin, Signature signature, String text) {
    /** The {@link #module} of a built-in that needs no import. */
    static final String PRELUDE = "";

    String module() {
      return Objects.requireNonNullElse(builtin.module(), PRELUDE);
    }

    /** Whether its signature takes this input, or the content of this Option. */
    boolean fits(Type input) {
      return !signature.parameters().isEmpty()
          && (declares(input, true) || declares(Types.withoutOption(input), true));
    }

    /** Whether its first parameter has the shape of {@code input}, bounds aside or not. */
    boolean takes(Type input, boolean withinBounds) {
      return builtin.decision() != null || declares(input, withinBounds);
    }

    private boolean declares(Type input, boolean withinBounds) {
      return builtin.has(Builtin.Trait.OVER_DATA)
          ? Application.takes(signature, input, withinBounds) && Coercer.holdsData(input)
          : Application.takes(signature, input, withinBounds);
    }
  }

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

  /** The built-ins that the file's imports have given this name. */
  List<Builtin> imported(String name) {
    List<Builtin> builtins = new ArrayList<>();
    for (Imports.Imported imported : context.names.imports().functions(name)) {
      builtins.addAll(imported.builtins());
    }
    return builtins;
  }

  /** The built-ins of this name in the modules from which the file has not imported it. */
  List<Overload> unimported(String name) {
    List<Overload> overloads = new ArrayList<>();
    String member = Exports.lastSegment(name);
    List<Builtin> all = new ArrayList<>(context.names.library().inModules(member));
    if (!member.equals(name)) {
      all.removeIf(one -> !name.equals(Exports.lastSegment(one.module() + "") + "." + member));
      all.addAll(context.names.library().inModules(name));
    } else {
      // The built-ins of `io.env` are declared under their qualified names.
      all.addAll(context.names.library().inModules("env." + name));
    }
    for (Builtin builtin : all) {
      if (!builtins(name).contains(builtin)) {
        overloads.addAll(overloads(builtin));
      }
    }
    return overloads;
  }

  /** Whether the module's function gives way to the prelude's, as after a plain {@code import}. */
  boolean yields(String name, String module) {
    return context.names.imports().functions(name).stream()
        .anyMatch(imported -> imported.exports().module().equals(module) && !imported.listed());
  }

  /** {@code env.var} or {@code string.trim} as one name, unless a binding hides the module. */
  Expr.@Nullable Name qualified(Expr.Field field) {
    if (!(field.receiver() instanceof Expr.Name module)
        || context.callees.variable(module) != null) {
      return null;
    }
    String name = module.name() + "." + field.name();
    Exports exports = context.names.imports().module(module.name());
    if (!builtins(name).isEmpty()
        || context.names.member(name) != null
        || context.names.type(name) != null
        || (exports == null && !unimported(name).isEmpty())) {
      return new Expr.Name(name, List.of(), field.span());
    }
    if (exports != null || module.name().equals("string")) {
      String message =
          "the module `%s` has no function `%s`".formatted(module.name(), field.name());
      throw new Failure(Kind.UNKNOWN_NAME, message, field.span());
    }
    return null;
  }

  private List<Builtin> builtins(String name) {
    int dot = name.indexOf('.');
    if (dot < 0) {
      List<Builtin> builtins = new ArrayList<>(context.names.library().prelude(name));
      builtins.addAll(imported(name));
      return builtins;
    }
    String module = name.substring(0, dot);
    String member = name.substring(dot + 1);
    Exports exports = context.names.imports().module(module);
    if (exports != null) {
      return exports.builtins().getOrDefault(member, List.of());
    }
    return Exports.PRELUDE.contains(module) ? context.names.library().prelude(member) : List.of();
  }

  private List<Overload> overloads(Builtin builtin) {
    List<Overload> known = READ.get(builtin);
    if (known != null) {
      return known;
    }
    List<Overload> read = new ArrayList<>();
    for (String text : builtin.signatures()) {
      Header header = Parser.signature(text);
      read.add(
          new Overload(builtin, context.types.signature(header, Signature.Callee.BUILT_IN), text));
    }
    READ.put(builtin, List.copyOf(read));
    return read;
  }
}
