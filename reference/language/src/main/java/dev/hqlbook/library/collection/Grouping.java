package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Steps that group or count elements by key. See {@code book/language/aggregates.md}. */
public final class Grouping {
  private Grouping() {}

  public static Family family() {
    Family family = new Family("Grouping");
    family
        .fold(
            "group<T, K>(values: Collection<T>, by: T -> K): List<Group<K, T>>",
            "A Group for each key, with the fields `key` and `items`, in the order of first sight.",
            Grouping::group)
        .is(Builtin.Trait.COUNTS_REPEATS);
    family
        .fold(
            "count_by<T, K>(values: Collection<T>, by: T -> K): Map<K, Int>",
            "How many elements have each key, in the order of first sight.",
            call -> counting(call, Mapping.Flavor.MAP, KeyedFold.by(call)))
        .is(Builtin.Trait.COUNTS_REPEATS);
    family
        .fold(
            "histogram(values: Collection<$>, width: $): SortedMap<$, Int>",
            "How many numbers fall in each bucket that is used. A bucket is named by its lower"
                + " bound, a multiple of the width.",
            Grouping::histogram)
        .over("Int", "Float")
        .is(Builtin.Trait.COUNTS_REPEATS);
    family.fold(
        "to_map<T, K, V>(values: Collection<T>, key: T -> K, value: T -> V): Map<K, V>",
        "A map with an entry for each element. A repeated key fails.",
        Grouping::toMap);
    family.fold(
        "pivot(records: Seq<Data>, names: String, values: String): List<Data>",
        "Long rows made wide: records that agree in their other keys become one, with a column for"
            + " each value of the key `names`, which holds the value of the key `values`.",
        Pivot::new);
    return family;
  }

  private static Fold group(Call call) {
    Fold groups =
        new KeyedFold(
            call,
            KeyedFold.by(call),
            () -> CallArguments.gathering(call, ListValue::new),
            Grouping::groups);
    int[] held = {0};
    return Fold.of(
        value -> {
          CallArguments.requireRoom(call, held[0]++);
          return groups.accept(value);
        },
        groups::result);
  }

  /** A Group for each key, whose items are the result of the key's fold. */
  public static Value groups(Map<Key, Fold> items) {
    List<Value> all = new ArrayList<>(items.size());
    items.forEach((key, fold) -> all.add(RecordValue.of(Types.GROUP, key.value(), fold.result())));
    return new ListValue(all);
  }

  private static Fold counting(
      Call call, Mapping.Flavor flavor, Supplier<UnaryOperator<Value>> keyFunctions) {
    return new KeyedFold(
        call,
        keyFunctions,
        Count::ofAll,
        counts -> {
          Map<Key, Value> entries = MapValue.newEntries(flavor);
          counts.forEach((key, count) -> entries.put(key, count.result()));
          return new MapValue(flavor, entries);
        });
  }

  private static Fold histogram(Call call) {
    Value width = call.value(1);
    if (Order.exact(width).signum() <= 0) {
      throw call.invalid(1, "a bucket's width must be above zero");
    }
    return counting(
        call,
        Mapping.Flavor.SORTED_MAP,
        () -> width instanceof IntValue whole ? value -> bucket(value, whole) : realBuckets(width));
  }

  private static Value bucket(Value value, IntValue width) {
    Value index = new IntValue(Math.floorDiv(((IntValue) value).value(), width.value()));
    return Arithmetic.MULTIPLY.apply(index, width);
  }

  /**
   * The bounds are the multiples of the width as it prints. In binary, 0.3 / 0.1 is just under 3,
   * which would put 0.3 in the bucket of 0.2.
   */
  private static UnaryOperator<Value> realBuckets(Value width) {
    BigDecimal printed = new BigDecimal(Printer.of(width));
    Map<Double, Double> bounds = new HashMap<>();
    Function<Double, Double> bound = index -> new BigDecimal(index).multiply(printed).doubleValue();
    return value -> {
      double real = ((FloatValue) value).value();
      Value quotient = Arithmetic.finite(real / ((FloatValue) width).value());
      double nearest = Math.rint(((FloatValue) quotient).value());
      double edge = bounds.computeIfAbsent(nearest, bound);
      return Arithmetic.finite(edge <= real ? edge : bounds.computeIfAbsent(nearest - 1, bound));
    };
  }

  private static Fold toMap(Call call) {
    StepFunction keyOf = new StepFunction(call, 1);
    StepFunction valueOf = new StepFunction(call, 2);
    Map<Key, Value> entries = MapValue.newEntries(Mapping.Flavor.MAP);
    return Fold.of(
        element -> {
          CallArguments.requireRoom(call, entries.size());
          Value key = keyOf.apply(element);
          if (entries.put(new Key(key), valueOf.apply(element)) != null) {
            throw keyOf.blame(Maps.repeated(key), element);
          }
          return true;
        },
        () -> new MapValue(Mapping.Flavor.MAP, entries));
  }
}
