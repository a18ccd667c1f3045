package dev.hqlbook.plan;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.library.io.ImpliedFormat;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Words the plans of a program, for {@code hql plan}. See {@code book/language/planner.md}. */
final class PlanText {
  private final StringBuilder text = new StringBuilder();

  void add(List<Typed.BuiltinCall> chain, Lowered lowered) {
    Span place = chain.get(0).site().span();
    text.append(name(chain.get(0))).append(" at line ").append(place.line()).append('\n');
    if (lowered instanceof Plan plan) {
      List<Typed.BuiltinCall> rest = chain.subList(chain.indexOf(plan.top()) + 1, chain.size());
      addPlan(plan);
      if (plan.route().fold() != null && rest.size() == 1 && ListSink.appliesTo(rest.get(0))) {
        line(where(true), "encode");
        line(where(false), "sink");
      } else if (!rest.isEmpty()) {
        line("interpreted", names(rest));
      }
    } else {
      line("interpreted", names(chain) + ", since " + ((Lowered.Refused) lowered).reason());
    }
  }

  /** Why a call is not a step of a plan. */
  static String whyNot(Typed.BuiltinCall call) {
    return Role.of(call) == null
        ? "`" + name(call) + "` is not a step that is planned"
        : "an argument of `" + name(call) + "` may have effects";
  }

  private void addPlan(Plan plan) {
    Route route = plan.route();
    boolean splits = !route.mayStopTheRead();
    Set<String> keys = splits ? plan.keys() : null;
    StringJoiner wanted =
        new StringJoiner(", ", "decode the keys ", "").setEmptyValue("decode no key");
    if (keys != null) {
      new TreeSet<>(keys).forEach(key -> wanted.add(Printer.quoted(key)));
    }
    List<String> bounded =
        Comparisons.leading(plan).stream()
            .map(one -> Printer.quoted(one.key()))
            .distinct()
            .toList();
    if (splits && !bounded.isEmpty() && readsParquet(plan.read())) {
      line(where(false), "skip row groups by the range of " + String.join(", ", bounded));
    }
    line(
        where(splits),
        splits && plan.spreads()
            ? "decode an array a stretch at a time"
            : keys == null ? "decode whole documents" : wanted.toString());
    int perElement = route.perElementStages();
    for (int i = 0; i < route.stages().size(); i++) {
      line(where(splits && i < perElement), name(route.stages().get(i).call()));
    }
    boolean inParts = splits && perElement == route.stages().size();
    List<Plan.Aggregate> aggregates = plan.aggregates();
    if (aggregates != null) {
      StringJoiner kept =
          new StringJoiner("; ", "group, holding only: ", "")
              .setEmptyValue("group, holding only the keys");
      aggregates.forEach(
          one -> kept.add(names(one.route().steps().stream().map(Route.Step::call).toList())));
      line(where(inParts), kept.toString());
    } else if (plan.mapsBeforeSorting()) {
      line(where(inParts), "map, before the sort");
      line(where(false), "sort");
      return;
    } else if (route.fold() != null) {
      line(where(false), name(route.fold().call()));
    } else if (plan.write() != null) {
      line(where(inParts), "encode");
      line(where(false), route.givesList() ? "sink, once all of the input has passed" : "sink");
    }
    plan.after().forEach(call -> line(where(false), name(call)));
  }

  private static boolean readsParquet(Typed.BuiltinCall read) {
    Typed format = read.children().get(1);
    Value known = format instanceof Typed.Constant constant ? constant.value() : null;
    return (format instanceof Typed.BuiltinCall call && name(call).equals("Parquet"))
        || (known instanceof ImpliedFormat implied && implied.format().equals(Formats.PARQUET));
  }

  private static String where(boolean parallel) {
    return parallel ? "parallel" : "in order";
  }

  private void line(String where, String what) {
    text.append("  ").append(where).append(": ").append(what).append('\n');
  }

  private static String names(List<Typed.BuiltinCall> calls) {
    return String.join(" | ", calls.stream().map(PlanText::name).toList());
  }

  private static String name(Typed.BuiltinCall call) {
    return call.builtin().name();
  }

  @Override
  public String toString() {
    return text.isEmpty() ? "nothing is read, so nothing is planned\n" : text.toString();
  }
}
