package dev.hqlbook.spark.driver;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.plan.Chains;
import dev.hqlbook.plan.Plan;
import dev.hqlbook.plan.Purity;
import dev.hqlbook.spark.plan.Ending;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.ProgramPlan;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.spark.task.Shipment;
import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.spark.wire.ValueWriter;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the values that the steps of a plan take from the rest of the program. */
final class Packer {
  private final ProgramPlan program;
  private final Compiler compiler;
  private final ValueWriter writer;
  private final Value[] frame;
  private final Map<Variable, Integer> statements = new HashMap<>();
  private final Set<Variable> seen = new HashSet<>();
  private final Shipment.Bindings bindings;

  Packer(ProgramPlan program, Compiler compiler, ValueWriter writer, Value[] frame) {
    this.program = program;
    this.compiler = compiler;
    this.writer = writer;
    this.frame = frame;
    this.bindings =
        new Shipment.Bindings(
            new HashMap<>(), new HashSet<>(), frame.length, new HashMap<>(), new HashMap<>());
    for (int i = 0; i < program.statements().size(); i++) {
      if (program.statements().get(i) instanceof TypedStatement.Bind bind) {
        statements.put(bind.variable(), i);
      }
    }
  }

  /**
   * All that the workers need to evaluate the arguments of a plan's calls.
   *
   * @param otherSides the lists of the joins that look up, by the position of the step
   * @param sinks whether the tasks run the sink
   */
  Shipment.Bindings pack(Placement.OnSpark plan, Map<Integer, Value> otherSides, boolean sinks) {
    otherSides.forEach((step, list) -> bindings.otherSides().put(step, writer.encode(list)));
    program.definitions().rules().forEach(this::addGlobals);
    plan.pipeline().withOthers().forEach(pipeline -> addArguments(pipeline.read(), 1));
    for (Step step : plan.steps()) {
      boolean joins = step.kind() == Step.Kind.JOIN || step.kind() == Step.Kind.LOOKUP;
      addArguments(step.call(), joins ? Step.OTHERS + 1 : 1);
    }
    if (sinks || plan.ending().share() != Ending.Share.NONE) {
      addArguments(plan.ending().calls().get(0), sinks ? 2 : 1);
    }
    // The steps that use the aggregates may be the driver's, but the tasks compute them.
    for (List<Plan.Aggregate> aggregates : plan.aggregates()) {
      aggregates.forEach(
          one ->
              one.route()
                  .steps()
                  .forEach(step -> Chains.arguments(step.call()).forEach(this::addGlobals)));
    }
    return bindings;
  }

  private void addArguments(Typed.BuiltinCall call, int from) {
    for (Typed argument : call.children().subList(from, call.children().size())) {
      addGlobals(argument);
      addLocals(argument, new HashSet<>());
    }
  }

  private void addLocals(Typed typed, Set<Variable> inner) {
    if (typed instanceof Typed.Function function) {
      function.routine().captures().forEach(capture -> addLocal(capture.outer(), inner));
    } else if (typed instanceof Typed.Read read) {
      addLocal(read.variable(), inner);
    } else {
      if (typed instanceof Typed.Let let) {
        inner.add(let.variable());
      }
      typed.children().forEach(child -> addLocals(child, inner));
    }
  }

  private void addLocal(Variable variable, Set<Variable> inner) {
    if (!variable.isGlobal() && !inner.contains(variable) && frame[variable.slot()] != null) {
      bindings.locals().put(variable.slot(), writer.encode(frame[variable.slot()]));
    }
  }

  private void addGlobals(Typed typed) {
    if (typed instanceof Typed.Read read
        && read.variable().isGlobal()
        && seen.add(read.variable())) {
      addGlobal(read);
    }
    typed.children().forEach(this::addGlobals);
  }

  private void addGlobal(Typed.Read read) {
    Integer at = statements.get(read.variable());
    if (at == null) {
      // The expression itself binds it, or else the task that reads it gives up.
      return;
    }
    try {
      bindings.globals().put(at, writer.encode(compiler.compile(read).run(frame)));
    } catch (Failure notBoundYet) {
      // It has no value on the workers either.
    } catch (GiveUp notData) {
      Typed definition = program.statements().get(at).value();
      if (!Purity.isPure(program.definitions(), definition)) {
        throw notData;
      }
      bindings.recomputed().add(at);
      addGlobals(definition);
    }
  }
}
