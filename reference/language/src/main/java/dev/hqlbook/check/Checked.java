package dev.hqlbook.check;

import dev.hqlbook.check.analysis.DocumentKeys;
import dev.hqlbook.check.analysis.Effect;
import dev.hqlbook.check.analysis.FileWriteSites;
import dev.hqlbook.check.analysis.InputPasses;
import dev.hqlbook.check.analysis.UsedKeys;
import dev.hqlbook.check.scope.Namespace;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The result of checking a program: its typed tree and diagnostics. It can run only if {@link #ok}.
 */
public final class Checked {
  final Namespace names;
  private final List<Variable> parameters;
  private final Routine program;
  private final List<SourceDiagnostic> diagnostics;
  private final List<Effect> effects;
  private final boolean rereadsInput;
  private final Set<String> signatures;

  Checked(
      Context context,
      List<Variable> parameters,
      List<TypedStatement> steps,
      List<Effect> effects) {
    this.parameters = List.copyOf(parameters);
    this.names = context.names;
    this.program = names.scope().frame.routine(null, steps, false);
    this.diagnostics = context.diagnostics();
    this.effects = List.copyOf(effects);
    this.signatures = context.signatures;
    this.rereadsInput = context.readsInput && ok() && InputPasses.rereadsStandardInput(steps);
  }

  /** The names whose values the caller gives for each run. */
  public List<Variable> parameters() {
    return parameters;
  }

  /** Errors and warnings, in the order of the text. */
  public List<SourceDiagnostic> diagnostics() {
    return diagnostics;
  }

  /** Whether there is no error. */
  public boolean ok() {
    for (SourceDiagnostic diagnostic : diagnostics) {
      if (diagnostic.isError()) {
        return false;
      }
    }
    return true;
  }

  /** The type of the last statement; Unit unless that is an expression. */
  public Type type() {
    List<TypedStatement> steps = program.body();
    return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof TypedStatement.Evaluate last
        ? last.value().type()
        : Types.UNIT;
  }

  /** The effectful functions, in the order of their declarations. */
  public List<Effect> effects() {
    return effects;
  }

  /** Whether standard input may be consumed twice, and so must be kept. */
  public boolean rereadsInput() {
    return rereadsInput;
  }

  /** The place of each step that may write a file, and whether it may run more than once. */
  public Map<Span, Boolean> fileWrites() {
    return FileWriteSites.of(program.body(), names.library());
  }

  /** The keys and fields that the program names, which are worth decoding eagerly. */
  public Set<String> usedKeys() {
    return UsedKeys.of(program.body(), names.allTypes());
  }

  /** By the place of each read, the paths of keys that are read from its documents, and where. */
  public Map<Span, Map<List<String>, Span>> documentKeys() {
    return DocumentKeys.of(program.body());
  }

  /** The signature, as it is declared, that each call of an overloaded built-in chose. */
  public Set<String> builtinSignatures() {
    return Set.copyOf(signatures);
  }

  public Routine program() {
    return program;
  }

  /** The types that it and its modules declare. */
  public List<TypeDef> types() {
    return names.allTypes();
  }
}
