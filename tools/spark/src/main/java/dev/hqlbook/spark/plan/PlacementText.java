package dev.hqlbook.spark.plan;

import dev.hqlbook.plan.Definitions;
import dev.hqlbook.plan.Plan;
import dev.hqlbook.plan.Route;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.Printer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Words the placements of a program, for {@code hql-spark plan}. See {@code book/cli/spark.md}. */
public final class PlacementText {
  /** The folds whose parts are summaries. Those of any other are the values themselves. */
  private static final Set<String> SUMMARISED =
      Set.of("size", "count", "count_by", "histogram", "average", "variance");

  private final StringBuilder text = new StringBuilder();
  private final Definitions definitions;
  private final Predicate<Typed.BuiltinCall> writesParts;

  private PlacementText(Definitions definitions, Predicate<Typed.BuiltinCall> writesParts) {
    this.definitions = definitions;
    this.writesParts = writesParts;
  }

  /**
   * The text for a program.
   *
   * @param refusal why nothing runs as tasks, or null
   * @param writesParts says whether a sink writes part files
   */
  public static String of(
      ProgramPlan program, @Nullable String refusal, Predicate<Typed.BuiltinCall> writesParts) {
    PlacementText words = new PlacementText(program.definitions(), writesParts);
    Set<Typed> joined = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Placement placed : program.placements()) {
      if (refusal == null && placed instanceof Placement.OnSpark plan) {
        plan.pipeline().withOthers().stream().skip(1).forEach(other -> joined.add(other.read()));
      }
    }
    for (Placement placed : program.placements()) {
      if (!joined.contains(placed.chain().get(0))) {
        words.add(refusal == null ? placed : new Placement.OnDriver(placed.chain(), refusal));
      }
    }
    return words.text.isEmpty()
        ? "nothing is read, so nothing is planned\n"
        : words.text.toString();
  }

  private void add(Placement placed) {
    if (!(placed instanceof Placement.OnSpark plan)) {
      title(placed.chain().get(0));
      driver(names(placed.chain()), ((Placement.OnDriver) placed).reason());
      return;
    }
    List<Pipeline> pipelines = plan.pipeline().withOthers();
    for (int i = pipelines.size() - 1; i >= 0; i--) {
      add(pipelines.get(i));
    }
    add(plan.ending());
    if (!plan.rest().isEmpty()) {
      boolean isFirst = plan.ending().calls().isEmpty();
      driver(
          names(plan.rest()),
          isFirst ? Placer.whyNot(definitions, plan.rest().get(0)) : "its input is on the driver");
    }
  }

  private void add(Pipeline pipeline) {
    title(pipeline.read());
    Set<String> keys = pipeline.keys();
    if (keys == null) {
      spark("decode whole documents");
    } else {
      List<String> quoted = keys.stream().sorted().map(Printer::quoted).toList();
      spark(keys.isEmpty() ? "decode no key" : "decode the keys " + String.join(", ", quoted));
    }
    pipeline.steps().forEach(step -> spark(step.name() + how(step)));
  }

  private static String how(Step step) {
    return switch (step.kind()) {
      case EACH -> "";
      case LOOKUP -> ", with a copy of the other side, which the driver holds";
      case JOIN ->
          ", shuffled by key with the read at line "
              + Objects.requireNonNull(step.other()).read().site().span().line();
      case DISTINCT -> ", shuffled by value";
      case SORT -> ", shuffled by ranges of the key";
      case GROUP -> ", shuffled by key" + holding(step.aggregates());
    };
  }

  private static String holding(@Nullable List<Plan.Aggregate> aggregates) {
    if (aggregates == null) {
      return "";
    }
    List<String> kept =
        aggregates.stream()
            .map(one -> names(one.route().steps().stream().map(Route.Step::call).toList()))
            .toList();
    return kept.isEmpty()
        ? ", holding only the keys"
        : ", holding only: " + String.join("; ", kept);
  }

  private void add(Ending ending) {
    List<Typed.BuiltinCall> calls = ending.calls();
    if (calls.isEmpty()) {
      driver("take the values", "the program uses them on the driver");
      return;
    }
    Typed.BuiltinCall first = calls.get(0);
    String name = first.builtin().name();
    if (name.equals("sink") && writesParts.test(first)) {
      spark("sink, as part files");
      return;
    } else if (name.equals("sink")) {
      driver("sink", "the output is one stream");
    } else if (ending.share() == Ending.Share.NONE
        || (ending.share() == Ending.Share.FOLD && !SUMMARISED.contains(name))) {
      driver(name, Placer.whyNot(definitions, first));
    } else {
      spark(name + ", within each task");
      driver(name, "it combines the results of the tasks");
    }
    if (calls.size() > 1) {
      driver(names(calls.subList(1, calls.size())), "its input is on the driver");
    }
  }

  private void title(Typed.BuiltinCall read) {
    text.append(read.builtin().name())
        .append(" at line ")
        .append(read.site().span().line())
        .append('\n');
  }

  private void spark(String what) {
    text.append("  spark: ").append(what).append('\n');
  }

  private void driver(String what, String why) {
    text.append("  driver: ").append(what).append(", since ").append(why).append('\n');
  }

  private static String names(List<Typed.BuiltinCall> calls) {
    return String.join(" | ", calls.stream().map(call -> call.builtin().name()).toList());
  }
}
