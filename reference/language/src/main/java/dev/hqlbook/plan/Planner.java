package dev.hqlbook.plan;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.eval.Shortcuts;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the pipelines of each program, and gives the interpreter their code. */
public final class Planner implements Shortcuts {
  private final Definitions definitions = new Definitions();
  private final IdentityHashMap<Typed, Function<Compiler, Code>> codes = new IdentityHashMap<>();
  private boolean keepsBindings;
  private boolean namesLines;

  /** Says that later programs may read any binding, so that each must be given its value. */
  public void keepBindings() {
    keepsBindings = true;
  }

  /** Says that a failure is to name the line of the input that the steps were at work on. */
  public void nameLines() {
    namesLines = true;
  }

  public boolean keepsBindings() {
    return keepsBindings;
  }

  @Override
  public List<TypedStatement> prepare(List<TypedStatement> program, Run run) {
    codes.clear();
    definitions.add(program);
    if (run.invocation().collects() || !Chains.anyReads(program) || isPlain(run, program)) {
      return program;
    }
    List<TypedStatement> statements = arranged(program);
    for (List<Typed.BuiltinCall> chain : Chains.in(statements)) {
      Typed.BuiltinCall last = chain.get(chain.size() - 1);
      if (ListSink.appliesTo(last) && !definitions.hidesCode()) {
        codes.put(last, compiler -> ListSink.compile(compiler, last, run.partBytes()));
      }
      if (lower(chain) instanceof Plan plan) {
        codes.put(plan.top(), compiler -> new PlanCode(compiler, plan));
        List<Plan.Aggregate> aggregates = plan.aggregates();
        for (int i = 0; aggregates != null && i < aggregates.size(); i++) {
          int index = i;
          Plan.Aggregate aggregate = aggregates.get(i);
          codes.put(
              aggregate.route().last().call(),
              compiler -> GroupItems.aggregate(compiler.compile(aggregate.items()), index));
        }
      }
    }
    return statements;
  }

  @Override
  public @Nullable Code codeFor(Typed.BuiltinCall call, Compiler compiler) {
    Function<Compiler, Code> code = codes.get(call);
    return code == null ? null : code.apply(compiler);
  }

  /** What {@code hql plan} prints. */
  public String describe(List<TypedStatement> program, RunOptions options) {
    PlanText text = new PlanText();
    for (List<Typed.BuiltinCall> chain : Chains.in(study(program))) {
      String option = options.plain() ? "--plain" : options.collects() ? "--report collect" : null;
      text.add(
          chain, option != null ? new Lowered.Refused("`" + option + "` is given") : lower(chain));
    }
    return text.toString();
  }

  /** Learns a program's definitions, and gives the statements that {@link #prepare} plans. */
  public List<TypedStatement> study(List<TypedStatement> program) {
    definitions.add(program);
    return arranged(program);
  }

  public Definitions definitions() {
    return definitions;
  }

  private Lowered lower(List<Typed.BuiltinCall> chain) {
    Lowered lowered = new Lowering(definitions, chain).lower();
    return namesLines && lowered instanceof Plan plan && plan.mayBePulled(chain)
        ? new Lowered.Refused("a failure in a later step is to name its line")
        : lowered;
  }

  private static boolean isPlain(Run run, List<TypedStatement> program) {
    try {
      return run.isPlain();
    } catch (Failure failure) {
      throw failure.at(program.get(0).span());
    }
  }

  private List<TypedStatement> arranged(List<TypedStatement> program) {
    return keepsBindings ? program : new Inlining(definitions, program).apply();
  }
}
