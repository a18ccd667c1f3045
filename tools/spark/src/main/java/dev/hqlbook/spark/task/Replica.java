package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.check.Checked;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.eval.Interpreter;
import dev.hqlbook.eval.Shortcuts;
import dev.hqlbook.io.Io;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.spark.hadoop.HadoopFiles;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.ProgramPlan;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.spark.wire.TypeTable;
import dev.hqlbook.spark.wire.ValueReader;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The driver's program, checked and planned again on a worker, with the closures of one pipeline.
 * The tasks of a JVM share it, as the threads of {@code hql} share a plan.
 */
final class Replica {
  final WorkerHost host;
  final TypeTable types;
  final boolean needsSchemas;
  final Placement.OnSpark plan;
  final List<Step> steps;
  final Map<Span, Map<List<String>, Span>> documentKeys;

  private final @Nullable SerializableConfiguration hadoop;
  private final Compiler compiler;
  private final Value[] frame;
  private final List<Call> calls = new ArrayList<>();
  private final Map<Integer, Stage> stages = new HashMap<>();
  private final Map<Integer, Groups> groups = new HashMap<>();

  Replica(Shipment.Contents shipped, @Nullable SerializableConfiguration hadoop) {
    this.hadoop = hadoop;
    host =
        new WorkerHost(
            shipped.zone(), shipped.variables(), shipped.now(), shipped.limits(), () -> false);
    Shipment.Program program = shipped.program();
    Definer definer = new Definer();
    Interpreter interpreter = new Interpreter(new Modules(program), definer);
    Checked checked = interpreter.check(program::statements, program.options());
    Planner planner = new Planner();
    ProgramPlan whole =
        ProgramPlan.of(planner.definitions(), planner.study(checked.program().body()));
    types = TypeTable.of(checked);
    documentKeys = checked.documentKeys();
    needsSchemas = whole.mayWriteParquet();
    plan = (Placement.OnSpark) whole.placements().get(shipped.placement());
    steps = plan.steps();

    ValueReader values = new ValueReader(types);
    definer.define(whole.statements(), plan, shipped.bindings(), values);
    interpreter.run(
        checked, new Run(newIo(), program.options(), (name, value) -> {}), result -> {});
    compiler = Objects.requireNonNull(definer.compiler);
    frame = new Value[shipped.bindings().frameSize()];
    shipped.bindings().locals().forEach((slot, bytes) -> frame[slot] = values.decode(bytes));
    for (int i = 0; i < steps.size(); i++) {
      byte[] others = shipped.bindings().otherSides().get(i);
      prepare(i, others == null ? null : values.decode(others));
    }
  }

  private void prepare(int index, @Nullable Value others) {
    Step step = steps.get(index);
    boolean joins = step.kind() == Step.Kind.JOIN || step.kind() == Step.Kind.LOOKUP;
    Call call = joins ? prepare(step.call(), Step.OTHERS) : prepare(step.call());
    calls.add(call);
    if (others != null) {
      stages.put(index, Calls.stage(step.call(), Calls.with(call, Step.OTHERS, others)));
    } else if (step.kind() == Step.Kind.EACH || step.kind() == Step.Kind.DISTINCT) {
      stages.put(index, Calls.stage(step.call(), call));
    } else if (step.kind() == Step.Kind.GROUP) {
      groups.put(index, new Groups(call, Groups.compile(compiler, step.aggregates()), frame));
    }
  }

  /** A call with its arguments evaluated, but for its input and those at the given positions. */
  synchronized Call prepare(Typed.BuiltinCall call, int... without) {
    return Calls.without(compiler, call, without).prepare(frame);
  }

  Call call(int step) {
    return calls.get(step);
  }

  Stage stage(int step) {
    return Objects.requireNonNull(stages.get(step));
  }

  Groups groups(int step) {
    return Objects.requireNonNull(groups.get(step));
  }

  /** The state of one read or write, which no two tasks may share. */
  Io newIo() {
    // A task goes on past no failure, and the driver gives the warnings.
    return new Io(host, "", warning -> {});
  }

  Path locate(URI file) {
    return hadoop != null && HadoopFiles.serves(file)
        ? new HadoopFiles(hadoop.value()).path(file)
        : Path.of(file);
  }

  private record Modules(Shipment.Program program) implements ModuleFinder {
    @Override
    public @Nullable Source find(String module) {
      return program.modules().get(module);
    }

    @Override
    public List<Statement.Import> preamble() {
      return program.preamble();
    }
  }

  /**
   * Has the interpreter run only the definitions that the pipeline needs, and keeps its compiler.
   */
  private static final class Definer implements Shortcuts {
    private final List<TypedStatement> needed = new ArrayList<>();
    private final IdentityHashMap<Typed, Function<Compiler, Code>> codes = new IdentityHashMap<>();
    private @Nullable Compiler compiler;

    void define(
        List<TypedStatement> all,
        Placement.OnSpark plan,
        Shipment.Bindings bindings,
        ValueReader values) {
      for (int i = 0; i < all.size(); i++) {
        TypedStatement statement = all.get(i);
        byte[] bytes = bindings.globals().get(i);
        if (bytes != null && statement instanceof TypedStatement.Bind bind) {
          Typed value = new Typed.Constant(values.decode(bytes), bind.variable().type());
          needed.add(new TypedStatement.Bind(bind.variable(), value, bind.span()));
        } else if (bindings.recomputed().contains(i) || statement.value() instanceof Typed.Rules) {
          needed.add(statement);
        }
      }
      Groups.addAggregates(plan, codes, BuiltinCode::new);
      Typed.BuiltinCall read = plan.pipeline().read();
      needed.add(new TypedStatement.Evaluate(read, read.site().span()));
      codes.put(
          read,
          with -> {
            compiler = with;
            return frame -> Empty.UNIT;
          });
    }

    @Override
    public List<TypedStatement> prepare(List<TypedStatement> program, Run run) {
      return needed;
    }

    @Override
    public @Nullable Code codeFor(Typed.BuiltinCall call, Compiler with) {
      Function<Compiler, Code> code = codes.get(call);
      return code == null ? null : code.apply(with);
    }
  }
}
