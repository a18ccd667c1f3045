package dev.hqlbook.spark.driver;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.format.Format;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.FileScan;
import dev.hqlbook.library.io.Transfers;
import dev.hqlbook.spark.hadoop.HadoopFiles;
import dev.hqlbook.spark.plan.Pipeline;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.spark.task.Endings;
import dev.hqlbook.spark.task.Requests;
import dev.hqlbook.spark.task.Shipment;
import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.spark.wire.ValueWriter;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** One evaluation of a plan's tasks: their files, and the values that they take from the driver. */
final class Submission {
  /** Each task gets a copy of a join's other side if its files are no more than so many parts. */
  private static final int MOST_PARTS_COPIED = 16;

  private record Opened(FileScan scan, Format format) {}

  private final PlannedProgram program;
  private final Placement.OnSpark plan;
  private final Function<Typed, Code> codes;
  private final Compiler compiler;
  private final Value[] frame;
  private final Map<Integer, Opened> reads = new HashMap<>();
  private final Map<Integer, Value> otherSides = new HashMap<>();
  private final Map<Integer, Dataflow.Read> files = new HashMap<>();
  private final Run run;
  private boolean ranTasks;
  private long tasks;

  /** Evaluates the endpoints and the other sides that are copied. No file of a task is read yet. */
  Submission(
      PlannedProgram program,
      Placement.OnSpark plan,
      Compiler compiler,
      Function<Typed, Code> codes,
      Value[] frame) {
    this.program = program;
    this.plan = plan;
    this.compiler = compiler;
    this.codes = codes;
    this.frame = frame;
    this.run = open(plan.pipeline());
  }

  private Run open(Pipeline pipeline) {
    Call read = new BuiltinCode(compiler, pipeline.read()).prepare(frame);
    if (!(Transfers.documents(read).bareSource() instanceof FileScan scan)) {
      throw new GiveUp("it reads a pipe or a device");
    }
    reads.put(
        Dataflow.positionOf(pipeline, plan.pipeline().withOthers()),
        new Opened(scan, Requests.of(read).format()));
    return read.run();
  }

  void takeOtherSides() {
    takeOtherSides(plan.pipeline());
  }

  private void takeOtherSides(Pipeline pipeline) {
    for (Step step : pipeline.steps()) {
      Pipeline other = step.other();
      if (other != null) {
        open(other);
      }
      if (step.kind() == Step.Kind.LOOKUP
          || (other != null && step.canLookUp() && isSmall(other))) {
        List<Value> all = ((Elements) codes.apply(step.others()).run(frame)).toList();
        otherSides.put(Dataflow.positionOf(step, plan.steps()), new ListValue(all));
      } else if (other != null) {
        takeOtherSides(other);
      }
    }
  }

  /** Whether it only selects from and maps a few megabytes of plain files. */
  private boolean isSmall(Pipeline other) {
    Opened read =
        Objects.requireNonNull(reads.get(Dataflow.positionOf(other, plan.pipeline().withOthers())));
    return read.scan.size() <= (long) MOST_PARTS_COPIED * run.partBytes()
        && other.steps().stream()
            .allMatch(step -> step.other() == null && !step.name().equals("flat_map"));
  }

  Run run() {
    return run;
  }

  /** The files of the main read. */
  FileScan scan() {
    return Objects.requireNonNull(reads.get(0)).scan;
  }

  /** The list that was taken for a join of the main pipeline. */
  @Nullable Value otherSide(int step) {
    return otherSides.get(step);
  }

  /** Whether it got as far as that, which shows that all its files are regular ones. */
  boolean ranTasks() {
    return ranTasks;
  }

  long tasks() {
    return tasks;
  }

  /** Counts the files as read, so that none stays protected for a pass that will never be made. */
  void release() {
    for (Opened read : reads.values()) {
      try {
        read.scan.claim();
      } catch (Failure metAgainOnTheDriver) {
        // The read that takes this one's place reports it.
      }
    }
  }

  /**
   * Runs jobs over the values of the pipeline.
   *
   * @param sinks whether they run the program's sink
   */
  <T> T submit(boolean sinks, Function<Rows<?>, T> jobs) {
    Map<Integer, List<FileScan.Claimed>> claimed = new HashMap<>();
    reads.forEach((at, read) -> claimed.put(at, read.scan.claim()));
    if (scan().size() == 0 && reads.size() == 1) {
      throw new GiveUp("its files claim to be empty");
    }
    Host host = run.host();
    ValueWriter writer = new ValueWriter(program.types(), program.plan().mayWriteParquet());
    Shipment.Contents contents =
        new Shipment.Contents(
            program.text(),
            Dataflow.positionOf(plan, program.plan().placements()),
            new Packer(program.plan(), compiler, writer, frame).pack(plan, otherSides, sinks),
            host.zone(),
            host.environment().containsKey("TZ")
                ? Map.of("TZ", host.environment().get("TZ"))
                : Map.of(),
            run.startedAt(),
            host.limits());
    boolean remote =
        claimed.values().stream()
            .flatMap(List::stream)
            .anyMatch(file -> HadoopFiles.serves(file.path().toUri()));
    Cluster cluster = program.use().cluster();
    JavaSparkContext spark = cluster.context();
    Shipment shipment =
        new Shipment(
            contents, remote ? new SerializableConfiguration(spark.hadoopConfiguration()) : null);
    reads.forEach(
        (at, read) ->
            files.put(
                at,
                new Dataflow.Read(
                    Objects.requireNonNull(claimed.get(at)),
                    read.format,
                    spark.sc().collectionAccumulator())));
    int leastSplitBytes = run.partBytes();
    ranTasks = true;
    T outcome =
        cluster.run(
            plan.pipeline().read().site().span().location(),
            () -> {
              Rows.Sender sender =
                  new Rows.Sender(spark.broadcast(shipment), spark.sc().longAccumulator());
              T result =
                  jobs.apply(
                      new Dataflow(spark, sender, plan, files, otherSides.keySet(), leastSplitBytes)
                          .of(plan.pipeline()));
              tasks = sender.tasks().value();
              return result;
            });
    if (!plan.ending().isLazy()) {
      warn();
    }
    return outcome;
  }

  /** Gives the warnings of misspelt keys, for reads that the tasks have made to their end. */
  void warn() {
    List<Pipeline> pipelines = plan.pipeline().withOthers();
    // The reference reads them in the order in which they are written.
    reads.keySet().stream()
        .sorted(Comparator.comparing(at -> pipelines.get(at).read().site().span().start()))
        .forEach(
            at ->
                KeyWarnings.give(
                    run,
                    pipelines.get(at),
                    Objects.requireNonNull(reads.get(at)).scan,
                    Objects.requireNonNull(files.get(at))));
  }

  /** Runs the tasks to their end, each with its share of the ending. */
  Results results() {
    return submit(
        false,
        rows -> {
          Rows<?> shared =
              switch (plan.ending().share()) {
                case NONE, FOLD -> rows;
                case SIEVE -> rows.through(Endings.sieve());
                case LIMIT -> rows.through(Endings.limit());
              };
          return new Results(program.use().cluster(), shared.into(Endings.toDriver()));
        });
  }
}
