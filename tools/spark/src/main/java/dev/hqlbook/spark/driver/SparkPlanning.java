package dev.hqlbook.spark.driver;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.Checked;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.plan.Chains;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.session.Planning;
import dev.hqlbook.session.RememberedModules;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.PlacementText;
import dev.hqlbook.spark.plan.ProgramPlan;
import dev.hqlbook.spark.task.Groups;
import dev.hqlbook.spark.task.Shipment;
import dev.hqlbook.spark.wire.TypeTable;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the interpreter the code of the pipelines that run on Spark, and leaves the rest to the
 * planner.
 */
public final class SparkPlanning implements Planning {
  private final SparkUse use;
  private final Planner local;
  private final RememberedModules modules;
  private final IdentityHashMap<Typed, Function<Compiler, Code>> codes = new IdentityHashMap<>();
  private List<Statement> parsed = List.of();
  private @Nullable Checked checked;

  public SparkPlanning(SparkUse use, Planner local, RememberedModules modules) {
    this.use = use;
    this.local = local;
    this.modules = modules;
  }

  @Override
  public Checked check(
      Supplier<List<Statement>> parser, Function<Supplier<List<Statement>>, Checked> checker) {
    checked =
        checker.apply(
            () -> {
              parsed = parser.get();
              return parsed;
            });
    return checked;
  }

  @Override
  public String describe(List<TypedStatement> program, RunOptions options) {
    ProgramPlan plan = ProgramPlan.of(local.definitions(), local.study(program));
    return PlacementText.of(plan, refusal(options), this::writesParts);
  }

  private @Nullable String refusal(RunOptions options) {
    if (local.keepsBindings()) {
      return "this is the REPL";
    }
    return options.plain()
        ? "`--plain` is given"
        : options.collects() ? "`--report collect` is given" : null;
  }

  @Override
  public List<TypedStatement> prepare(List<TypedStatement> program, Run run) {
    codes.clear();
    List<TypedStatement> statements = local.prepare(program, run);
    TypedStatement.expressions(statements).forEach(this::redirectSinks);
    if (refusal(run.invocation()) != null || Chains.in(statements).isEmpty() || run.isPlain()) {
      return statements;
    }
    ProgramPlan plan = ProgramPlan.of(local.definitions(), statements);
    Checked whole = Objects.requireNonNull(checked);
    Shipment.Program text =
        new Shipment.Program(parsed, modules.found(), modules.preamble(), run.invocation());
    PlannedProgram planned = new PlannedProgram(use, text, plan, TypeTable.of(whole));
    for (Placement placed : plan.placements()) {
      if (placed instanceof Placement.OnSpark onSpark) {
        add(planned, onSpark);
      }
    }
    return plan.withoutDeferred();
  }

  private void add(PlannedProgram program, Placement.OnSpark plan) {
    Typed.BuiltinCall top = plan.top();
    codes.put(
        top,
        compiler ->
            new PipelineCode(program, plan, compiler, last -> onDriver(plan, last, compiler)));
    // The planner's own plan may reach further, and would then never ask for the value of `top`.
    for (Typed.BuiltinCall later : plan.rest()) {
      codes.put(later, compiler -> new BuiltinCode(compiler, later));
    }
    Groups.addAggregates(plan, codes, (compiler, last) -> usual(last, last, compiler));
  }

  /**
   * The code that {@code hql} would run for the plan's calls up to {@code last}, after the bindings
   * that were deferred.
   */
  private Code onDriver(Placement.OnSpark plan, Typed last, Compiler compiler) {
    List<TypedStatement.Bind> deferred = new ArrayList<>(plan.deferredInOrder());
    Collections.reverse(deferred);
    Typed all = last;
    for (TypedStatement.Bind bind : deferred) {
      all = new Typed.Let(bind.variable(), bind.value(), all);
    }
    return usual(all, plan.top(), compiler);
  }

  /** Compiles an expression as if this class had no code for one call in it. */
  private Code usual(Typed expression, Typed.BuiltinCall call, Compiler compiler) {
    Function<Compiler, Code> own = codes.remove(call);
    try {
      return compiler.compile(expression);
    } finally {
      codes.put(call, own);
    }
  }

  private boolean writesParts(Typed.BuiltinCall call) {
    return use.writesParts()
        && call.builtin().name().equals("sink")
        && call.children().get(1) instanceof Typed.BuiltinCall endpoint
        && endpoint.builtin().name().equals("file");
  }

  private void redirectSinks(Typed typed) {
    if (typed instanceof Typed.BuiltinCall call && writesParts(call)) {
      Typed.BuiltinCall endpoint = (Typed.BuiltinCall) call.children().get(1);
      codes.put(
          endpoint,
          compiler -> {
            Code file = new BuiltinCode(compiler, endpoint);
            return frame -> new PartFolder((NamedFile) file.run(frame));
          });
    }
    typed.children().forEach(this::redirectSinks);
  }

  @Override
  public @Nullable Code codeFor(Typed.BuiltinCall call, Compiler compiler) {
    Function<Compiler, Code> code = codes.get(call);
    return code != null ? code.apply(compiler) : local.codeFor(call, compiler);
  }
}
