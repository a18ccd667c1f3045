package dev.hqlbook.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.value.storage.GrowingList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Collections share storage with those they were made from. Each test combines earlier versions at
 * random, and then compares every version with a model that copies.
 */
class SharingTest {
  private final Random random = new Random(7);

  /** A value and what it should hold. */
  private record Version<V, M>(V value, M model) {}

  @Test
  void concatenatingAndSlicingLeaveEveryListAsItWas() {
    List<Version<List<Value>, List<Value>>> versions =
        grow(
            items -> new Version<>(items, items),
            (a, b) -> {
              List<Value> model = new ArrayList<>(a.model);
              model.addAll(b.model);
              int from = random.nextInt(4) == 0 ? random.nextInt(model.size() + 1) : 0;
              int to = Math.min(model.size(), 500);
              from = Math.min(from, to);
              return new Version<>(
                  GrowingList.concat(a.value, b.value, value -> true).subList(from, to),
                  model.subList(from, to));
            });
    versions.forEach(version -> assertEquals(version.model, new ArrayList<>(version.value)));
  }

  @Test
  void poppingAndPushingAtBothEndsLeaveEveryListAsItWas() {
    List<Version<List<Value>, List<Value>>> versions = new ArrayList<>();
    List<Value> list = numbers(600);
    List<Value> model = list;
    for (int i = 0; i < 1000; i++) {
      int from = random.nextInt(2);
      int to = model.size() - random.nextInt(2);
      List<Value> few = numbers(random.nextInt(4));
      boolean appends = random.nextBoolean();
      List<Value> rest = list.subList(from, to);
      list =
          appends
              ? GrowingList.concat(rest, few, value -> true)
              : GrowingList.concat(few, rest, value -> true);
      model = new ArrayList<>(model.subList(from, to));
      model.addAll(appends ? model.size() : 0, few);
      versions.add(new Version<>(list, model));
    }
    versions.forEach(version -> assertEquals(version.model, new ArrayList<>(version.value)));
  }

  @Test
  void unionAndDifferenceKeepTheOrderOfFirstInsertion() {
    List<Version<SetValue, Set<Value>>> versions =
        grow(
            items -> new Version<>(SetValue.of(items), new LinkedHashSet<>(items)),
            (a, b) -> {
              Set<Value> model = new LinkedHashSet<>(a.model);
              if (random.nextInt(5) == 0) {
                model.removeAll(b.model);
                return new Version<>(a.value.difference(b.value), model);
              }
              model.addAll(b.model);
              return new Version<>(a.value.union(b.value), model);
            });
    versions.forEach(version -> assertEquals(List.copyOf(version.model), version.value.toList()));
  }

  @Test
  void mergeKeepsTheLeftOrderAndTheRightValues() {
    List<Version<Mapping, Map<Key, Value>>> versions =
        grow(
            keys -> {
              Map<Key, Value> model = new LinkedHashMap<>();
              keys.forEach(key -> model.put(new Key(key), new IntValue(random.nextInt())));
              Mapping map = new MapValue(Mapping.Flavor.MAP, new LinkedHashMap<>(model));
              return new Version<>(map, model);
            },
            (a, b) -> {
              Map<Key, Value> model = new LinkedHashMap<>(a.model);
              model.putAll(b.model);
              return new Version<>(MapValue.merge(a.value, b.value), model);
            });
    versions.forEach(
        version ->
            assertEquals(
                Printer.of(new MapValue(Mapping.Flavor.MAP, version.model)),
                Printer.of(version.value)));
  }

  /** Mostly a recent version with a few new values on one side, as a fold makes them. */
  private <T> List<T> grow(Function<List<Value>, T> make, BiFunction<T, T, T> combine) {
    List<T> versions = new ArrayList<>(List.of(make.apply(numbers(200))));
    for (int i = 0; i < 1000; i++) {
      T recent = versions.get(Math.max(0, versions.size() - 1 - random.nextInt(2)));
      T other =
          random.nextInt(20) == 0
              ? versions.get(random.nextInt(versions.size()))
              : make.apply(numbers(random.nextInt(4)));
      versions.add(
          random.nextBoolean() ? combine.apply(recent, other) : combine.apply(other, recent));
    }
    return versions;
  }

  private List<Value> numbers(int count) {
    return LongStream.range(0, count)
        .<Value>mapToObj(i -> new IntValue(random.nextInt(600)))
        .toList();
  }
}
