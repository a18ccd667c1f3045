package dev.hqlbook.library.stats;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.library.collection.DataFolds;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.DataNumbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Declares the built-ins of {@code import stats}. See {@code book/library/stats.md}. */
public final class Statistics {
  private Statistics() {}

  public static Family family() {
    Family family = new Family("Statistics");
    ofValues(
        family, "mean", "The arithmetic mean, or `none` if there are no values.", Moments::mean);
    ofValues(
        family,
        "variance",
        "The sample variance, or `none` below two values.",
        moments -> moments.variance(true));
    ofValues(
        family,
        "stdev",
        "The sample standard deviation, or `none` below two values.",
        moments -> moments.deviation(true));
    ofValues(
        family,
        "pvariance",
        "The population variance, or `none` if there are no values.",
        moments -> moments.variance(false));
    ofValues(
        family,
        "pstdev",
        "The population standard deviation, or `none` if there are no values.",
        moments -> moments.deviation(false));
    declare(
        family,
        "covariance(pairs: Collection<Pair<%1$s, %1$s>>): Option<%2$s>",
        "The sample covariance, or `none` below two pairs.",
        kind -> call -> ofPairs(kind.moments(), Moments::covariance));
    declare(
        family,
        "correlation(pairs: Collection<Pair<%1$s, %1$s>>): Option<Float>",
        "Pearson's correlation coefficient, or `none` below two pairs or if a side is constant.",
        kind -> call -> ofPairs(kind.moments(), Moments::correlation));
    declare(
        family,
        "median(values: Collection<%s>): Option<%s>",
        "The middle value, or the mean of the middle two; `none` if there are no values.",
        kind -> call -> Quantiles.median(call, kind));
    for (String fraction : new String[] {"Decimal", "Float"}) {
      declare(
          family,
          "quantile(values: Collection<%s>, q: " + fraction + "): Option<%s>",
          "The value a fraction `q` of the way through the sorted values, interpolated linearly.",
          kind -> call -> Quantiles.quantile(call, kind));
    }
    declare(
        family,
        "quantiles(values: Collection<%s>, n: Int): List<%s>",
        "The `n` − 1 cuts that divide the sorted values into `n` equal parts.",
        kind -> call -> Quantiles.cuts(call, kind));
    family
        .fold(
            "mode<T : Orderable>(values: Collection<T>): Option<T>",
            "The most frequent value. The least wins a tie.",
            Statistics::mode)
        .is(Builtin.Trait.COUNTS_REPEATS);
    DataFolds.declare(
        family,
        "mode(values: Collection<$>): Option<Data>",
        "The most frequent value that is not absent. The least wins a tie.",
        call ->
            DataFolds.keeping(
                value -> DataNumbers.isAbsent(value) ? null : Some.unwrap(value), mode(call)));
    family.markAll(Builtin.Trait.RESUMABLE, "mean", "variance", "stdev", "pvariance", "pstdev");
    family.markAll(Builtin.Trait.RESUMABLE, "covariance", "correlation");
    return family;
  }

  /** Declares a fold for each kind of number. The signature takes the input's and result's type. */
  private static void declare(
      Family family,
      String signature,
      String description,
      Function<NumberKind, Builtin.Folding> body) {
    for (NumberKind kind : NumberKind.values()) {
      String written = signature.formatted(kind.input, kind.output);
      Builtin.Folding fold = body.apply(kind);
      if (kind != NumberKind.DATA) {
        family.fold(written, description, fold).is(Builtin.Trait.COUNTS_REPEATS);
      } else if (written.contains("Pair")) {
        DataFolds.declare(
            family,
            written,
            description,
            call -> DataFolds.keeping(pair -> numbers(pair, call), fold.fold(call)));
      } else {
        DataFolds.ofNumbers(family, written, description, fold);
      }
    }
  }

  /** The numbers that the sides of a Pair hold, or null if either is absent. */
  private static @Nullable Value numbers(Value pair, Call call) {
    Value x = DataNumbers.number(((RecordValue) pair).field(0), call.site().name());
    Value y = DataNumbers.number(((RecordValue) pair).field(1), call.site().name());
    return x == null || y == null ? null : RecordValue.of(Types.PAIR, x, y);
  }

  private static void ofValues(Family family, String name, String description, Measure measure) {
    declare(
        family,
        name + "(values: Collection<%s>): Option<%s>",
        description,
        kind -> call -> ofValues(kind.moments(), measure));
  }

  /** One statistic, which is null if there are too few values. */
  private interface Measure {
    @Nullable Value of(Moments moments);

    default Value option(Moments moments) {
      Value value = of(moments);
      return value == null ? Empty.NONE : new Some(value);
    }
  }

  private static Fold ofValues(Moments moments, Measure measure) {
    return Fold.of(
        value -> {
          moments.add(value);
          return true;
        },
        () -> measure.option(moments));
  }

  private static Fold ofPairs(Moments moments, Measure measure) {
    return Fold.of(
        value -> {
          RecordValue pair = (RecordValue) value;
          moments.add(pair.field(0), pair.field(1));
          return true;
        },
        () -> measure.option(moments));
  }

  private static Fold mode(Call call) {
    Map<Key, long[]> counts = new HashMap<>();
    Comparator<Map.Entry<Key, long[]>> bestFirst =
        Comparator.<Map.Entry<Key, long[]>>comparingLong(entry -> -entry.getValue()[0])
            .thenComparing(entry -> entry.getKey().value(), Order::compare);
    return Fold.of(
        value -> {
          if (counts.computeIfAbsent(new Key(value), first -> new long[1])[0]++ == 0) {
            CallArguments.requireRoom(call, counts.size() - 1);
          }
          return true;
        },
        () ->
            counts.entrySet().stream()
                .min(bestFirst)
                .<Value>map(best -> new Some(best.getKey().value()))
                .orElse(Empty.NONE));
  }
}
