package dev.hqlbook.check;

import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.analysis.Effects;
import dev.hqlbook.check.analysis.LostRepeats;
import dev.hqlbook.check.overload.ArgumentChecker;
import dev.hqlbook.check.overload.UseListener;
import dev.hqlbook.check.pipeline.ExpressionChecker;
import dev.hqlbook.check.scope.Namespace;
import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.check.shortform.Coercer;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of checking one file, and the parts of the checker, which call each other. */
final class Context {
  final Namespace names;
  final RunOptions invocation;

  final TypeNames types = new TypeNames(this);
  final Overloads overloads = new Overloads(this);
  final Expressions expressions = new Expressions(this);
  final Calls calls = new Calls(this);
  final Callees callees = new Callees(this);
  final Traits traits = new Traits(this);
  final Impls impls = new Impls(this);
  final TraitCalls traitCalls = new TraitCalls(this);
  final Suggestions suggestions = new Suggestions(this);
  final ArgumentChecker arguments = new ScopedArguments(this);
  final ExpressionChecker pipelines = new ScopedExpressions(this);
  final Coercer coercer;
  final LostRepeats lostRepeats = new LostRepeats();
  final Effects effects;

  Scope scope;

  /** The {@code fn} whose body is being checked, or empty. */
  String functionName = "";

  /** Set while code is checked only to infer types, during which nothing is reported. */
  @Nullable UseListener trial;

  /** Whether some call may read standard input. */
  boolean readsInput;

  /** Whether an error has been reported in this file. */
  boolean failed;

  /** The diagnostics by file and position, so that a lambda which is checked twice warns once. */
  private final Map<String, Map<Integer, SourceDiagnostic>> diagnostics;

  /** The steps of all files, in the order in which they run. */
  final List<TypedStatement> steps;

  /** The signatures of built-ins that the calls of all files have chosen. */
  final Set<String> signatures;

  /** Whether the file is imported, and is not the program. */
  final boolean inModule;

  Context(Namespace names, RunOptions invocation) {
    this(names, invocation, null);
  }

  private Context(Namespace names, RunOptions invocation, @Nullable Context program) {
    this.diagnostics = program == null ? new LinkedHashMap<>() : program.diagnostics;
    this.steps = program == null ? new ArrayList<>() : program.steps;
    this.signatures = program == null ? new HashSet<>() : program.signatures;
    this.inModule = program != null;
    this.names = names;
    this.invocation = invocation;
    this.scope = names.scope();
    this.coercer = new Coercer(pipelines, names.library());
    this.effects = new Effects(names.loaded().impls());
  }

  /** The state for a module of this program. */
  Context ofModule() {
    return new Context(names.ofModule(), invocation, this);
  }

  /** Does {@code work} with {@code inner} as the scope. */
  <T> T within(Scope inner, Supplier<T> work) {
    Scope outer = scope;
    scope = inner;
    try {
      return work.get();
    } finally {
      scope = outer;
    }
  }

  /** Does {@code work} as a trial. */
  <T> T onTrial(UseListener listener, Supplier<T> work) {
    UseListener outer = trial;
    trial = listener;
    try {
      return work.get();
    } finally {
      trial = outer;
    }
  }

  Typed read(Variable variable, Span span) {
    variable.markUsed();
    return new Typed.Read(scope.frame.reach(variable), span);
  }

  void report(SourceDiagnostic diagnostic) {
    if (trial != null) {
      return;
    }
    failed |= diagnostic.isError();
    Span span = diagnostic.span();
    diagnostics
        .computeIfAbsent(span.source().origin(), origin -> new TreeMap<>())
        .put(span.start() * 2 + (diagnostic.isError() ? 1 : 0), diagnostic);
  }

  List<SourceDiagnostic> diagnostics() {
    List<SourceDiagnostic> all = new ArrayList<>();
    for (Map<Integer, SourceDiagnostic> ofFile : diagnostics.values()) {
      all.addAll(ofFile.values());
    }
    return List.copyOf(all);
  }
}
