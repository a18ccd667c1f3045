package dev.hqlbook.spark.driver;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.io.Io;
import dev.hqlbook.library.collection.Count;
import dev.hqlbook.plan.Chains;
import dev.hqlbook.plan.Purity;
import dev.hqlbook.plan.RouteCode;
import dev.hqlbook.plan.Through;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.spark.plan.Ending;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.Placer;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.spark.task.Calls;
import dev.hqlbook.spark.task.Groups;
import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.spark.wire.ValueReader;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a plan on Spark. Until every task has succeeded it has no effect, so if anything fails,
 * the driver can run the same calls as {@code hql} would, and give the reference's diagnostic.
 */
final class PipelineCode implements Code {
  private final PlannedProgram program;
  private final Placement.OnSpark plan;
  private final Ending ending;
  private final Compiler compiler;
  private final Function<Typed, Code> onDriver;
  private final IdentityHashMap<Typed, Code> compiled = new IdentityHashMap<>();
  private final RouteCode route;
  private final @Nullable List<RouteCode> aggregates;
  private final List<BuiltinCode> after;
  private final @Nullable BuiltinCode sink;

  /** {@code onDriver} compiles the plan's calls up to the one given, as {@code hql} would. */
  PipelineCode(
      PlannedProgram program,
      Placement.OnSpark plan,
      Compiler compiler,
      Function<Typed, Code> onDriver) {
    this.program = program;
    this.plan = plan;
    this.ending = plan.ending();
    this.compiler = compiler;
    this.onDriver = onDriver;
    this.route = new RouteCode(compiler, ending.route());
    this.aggregates = Groups.compile(compiler, ending.aggregates());
    this.after =
        ending.after().stream().map(call -> BuiltinCode.withoutInput(compiler, call)).toList();
    this.sink = ending.sink() == null ? null : BuiltinCode.withoutInput(compiler, plan.top());
  }

  @Override
  public Value run(Value[] frame) {
    Supplier<Value> rest;
    Submission submission = null;
    try {
      submission =
          new Submission(
              program,
              plan,
              compiler,
              typed -> compiled.computeIfAbsent(typed, compiler::compile),
              frame.clone());
      submission.takeOtherSides();
      rest = begin(submission, frame);
    } catch (GiveUp | Failure | StackOverflowError e) {
      return repeat(submission, frame, noteRepeat(e));
    } catch (Cluster.Broken broken) {
      throw placed(broken);
    }
    try {
      return rest.get();
    } catch (Cluster.Broken broken) {
      throw placed(broken);
    }
  }

  /** Runs the plan's calls on the driver, in place of tasks that were given up. */
  private Value repeat(@Nullable Submission submission, Value[] frame, String reason) {
    try {
      if (submission != null) {
        submission.release();
        if (submission.ranTasks()) {
          EarlyFailure.seek(plan, compiler, frame);
        }
      }
      return onDriver.apply(plan.top()).run(frame);
    } catch (OutOfMemoryError full) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "the driver ran out of memory")
          .with(Note.NOTE, "it ran this pipeline without Spark, since " + reason)
          .at(plan.top().site().span());
    }
  }

  /** Does all that can be given up, and gives what remains to be done. */
  private Supplier<Value> begin(Submission submission, Value[] frame) {
    if (ending.isLazy()) {
      Flow values = lazily(submission, frame);
      return () -> values;
    } else if (sink != null) {
      return beginWrite(submission, sink, frame);
    }
    RouteCode.Prepared steps = route.prepare(frame);
    Fold fold =
        steps.quickly(
            aggregates == null
                ? steps::newFold
                : new Groups(steps.foldCall(), aggregates, frame)::newFold);
    try (Results results = submission.results()) {
      drain(results, fold);
    }
    Value value = fold.result();
    for (BuiltinCode step : after) {
      value = step.runOn(value, frame);
    }
    program.use().trace().finish(submission.tasks());
    Value result = value;
    return () -> result;
  }

  private Supplier<Value> beginWrite(Submission submission, BuiltinCode write, Value[] frame) {
    Io io = submission.run().io();
    boolean inOrder = !ending.route().stages().isEmpty();
    boolean repeatable =
        Chains.arguments(plan.top()).stream()
            .allMatch(one -> Placer.isRepeatable(program.plan().definitions(), one));
    Value endpoint = repeatable ? write.prepare(frame).value(1) : Empty.NONE;
    if (endpoint instanceof PartFolder folder
        && !inOrder
        && Purity.isPure(program.plan().definitions(), plan.top().children().get(2))) {
      writeParts(submission, folder);
      program.use().trace().finish(submission.tasks());
      return () -> Empty.UNIT;
    } else if (!ending.route().givesList()
        && !(endpoint instanceof PartFolder)
        && !submission.scan().isApartFrom(io, endpoint)) {
      throw new GiveUp("its sink may write what it is still reading");
    }
    RouteCode.Prepared steps = route.prepare(frame);
    Results results = submission.results();
    try {
      if (inOrder) {
        drain(results, steps.quickly(Count::ofAll));
      }
    } catch (RuntimeException | Error e) {
      results.close();
      throw e;
    }
    program.use().trace().finish(submission.tasks());
    return () -> {
      try (results) {
        Call call = write.prepare(frame);
        // As a read would, so that the time that the tasks took brings no flush after one value.
        io.waiting().tick();
        try {
          Fold target = Calls.fold(plan.top(), call);
          Fold last =
              ending.route().givesList()
                  ? target
                  : Through.of(List.of(retracing(plan.top().children().get(0), frame)), 0, target);
          drain(results, inOrder ? steps.quickly(() -> last) : last);
          return target.result();
        } catch (Failure failure) {
          throw failure.at(call.site().span());
        }
      }
    };
  }

  private void writeParts(Submission submission, PartFolder folder) {
    Cluster cluster = program.use().cluster();
    Configuration hadoop = cluster.context().hadoopConfiguration();
    Path path;
    try {
      path = folder.create(submission.run().io());
    } catch (Failure exists) {
      // That is said at once, and not after the driver has read all the input.
      throw new Cluster.Broken(exists.getMessage());
    }
    try {
      submission.submit(
          true,
          rows -> {
            folder.write(rows, path, hadoop);
            return path;
          });
    } catch (RuntimeException | Error e) {
      PartFolder.discard(path, cluster);
      throw e;
    }
  }

  private void drain(Results results, Fold fold) {
    Cursor batches = results.open(new ValueReader(program.types()));
    boolean wanting = true;
    for (Value batch = batches.next(); batch != null; batch = wanting ? batches.next() : null) {
      Guard.poll();
      if (ending.share() == Ending.Share.FOLD) {
        wanting = fold.merge(batch);
        continue;
      }
      for (Value value : ((ListValue) batch).items()) {
        wanting = wanting && fold.accept(value);
      }
    }
    fold.end();
  }

  /** The arguments are evaluated now, as the interpreter would, and the tasks run for each pass. */
  private Flow lazily(Submission submission, Value[] frame) {
    List<Stage> stages = new ArrayList<>();
    for (Step step : plan.pipeline().steps()) {
      stages.add(Calls.stage(step.call(), compiler, frame, submission.otherSide(stages.size())));
    }
    Value[] kept = frame.clone();
    return Flow.live(() -> new LazyPass(() -> pass(submission, stages, kept)))
        .through(retracing(plan.top(), kept))
        .ending(!Types.isLive(plan.top().type()));
  }

  private Stage retracing(Typed values, Value[] frame) {
    return next -> new Retracing(next, () -> onDriver.apply(values).run(frame));
  }

  private Cursor pass(Submission submission, List<Stage> stages, Value[] frame) {
    try {
      Results results = submission.results();
      program.use().trace().finish(submission.tasks());
      return LazyPass.over(
          results,
          new ValueReader(program.types()),
          this::placed,
          submission::warn,
          taken -> warnUpTo(taken, submission, frame));
    } catch (GiveUp | Failure e) {
      noteRepeat(e);
      return LazyPass.through(submission.scan().again(), stages);
    } catch (Cluster.Broken broken) {
      throw placed(broken);
    }
  }

  /**
   * A read that ends early warns of the keys that just its documents lack, so those are read here.
   */
  private void warnUpTo(long taken, Submission submission, Value[] frame) {
    if (submission.run().io().keyWatch(plan.pipeline().read().site().span()) != null) {
      long[] left = {taken};
      ((Flow) onDriver.apply(plan.top()).run(frame)).drain(value -> --left[0] > 0);
    }
  }

  /** Traces why the driver takes over, and gives that reason. */
  private String noteRepeat(Throwable cause) {
    String reason =
        cause instanceof GiveUp
            ? String.valueOf(cause.getMessage())
            : "it failed: " + cause.getMessage();
    program.use().trace().repeat(plan.pipeline().read().site().span(), reason);
    return reason;
  }

  private Failure placed(Cluster.Broken broken) {
    return broken.asFailure().at(plan.top().site().span());
  }
}
