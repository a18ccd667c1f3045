package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Built-ins that make, read and edit maps. An edit returns a new map. See {@code
 * book/language/collections.md}.
 */
public final class Maps {
  private static final String[] FLAVORS = {"SortedMap", "OrderedMap", "Map"};

  private Maps() {}

  public static Family family() {
    Family family = new Family("Maps");
    String lists = "(keys: Seq<K>, values: Seq<V>): ";
    family.function(
        "Map<K, V>" + lists + "Map<K, V>",
        "A map of each key to the value at its position. The lengths must be equal, and no key"
            + " may repeat.",
        call -> build(call, Mapping.Flavor.MAP));
    family.function(
        "OrderedMap<K, V>" + lists + "OrderedMap<K, V>",
        "As `Map`, with a type that promises the order of insertion.",
        call -> build(call, Mapping.Flavor.ORDERED_MAP));
    family.function(
        "SortedMap<K : Orderable, V>" + lists + "SortedMap<K, V>",
        "As `Map`, but kept in the order of its keys.",
        call -> build(call, Mapping.Flavor.SORTED_MAP));
    family.function(
        "get<K, V>(map: Map<K, V>, key: Like<K>): Option<V>",
        "The value of the key, if the map has it.",
        call -> Some.orNone(map(call).get(call.value(1))));
    family.function(
        "has<K, V>(map: Map<K, V>, key: Like<K>): Bool",
        "Whether the map has the key.",
        call -> BoolValue.of(map(call).get(call.value(1)) != null));
    family
        .function(
            "with<K, V>(map: $<K, V>, key: K, value: V): $<K, V>",
            "The map with this entry. A key that it has already keeps its place.",
            call -> with(map(call), call.value(1), call.value(2)))
        .over(FLAVORS);
    family
        .function(
            "without<K, V>(map: $<K, V>, key: Like<K>): $<K, V>",
            "The map without this key.",
            call -> map(call).without(call.value(1)))
        .over(FLAVORS);
    String keys = "The keys: a Seq if the map is ordered or sorted, and otherwise a Set.";
    for (boolean field : new boolean[] {true, false}) {
      Builtin ordered =
          family.function("keys<K, V>(map: OrderedMap<K, V>): Seq<K>", keys, c -> keys(map(c)));
      Builtin plain =
          family.function(
              "keys<K, V>(map: Map<K, V>): Set<K>", keys, c -> ((MapValue) c.value(0)).keySet());
      if (field) {
        ordered.is(Builtin.Trait.FIELD);
        plain.is(Builtin.Trait.FIELD);
      }
    }
    family.function(
        "values<K, V>(map: Map<K, V>): List<V>",
        "The values, in the map's order.",
        call -> values(map(call)));
    family.function(
        "entries<K, V>(map: Map<K, V>): List<Pair<K, V>>",
        "Each key paired with its value, in the map's order.",
        call -> entries(map(call)));
    family
        .function(
            "merge<K, V>(map: $<K, V>, other: Map<K, V>): $<K, V>",
            "The entries of both maps. Where both have a key, the second's value wins.",
            call -> MapValue.merge(map(call), (Mapping) call.value(1)))
        .over(FLAVORS);
    family.fold(
        "merge_all<K, V>(values: Collection<Map<K, V>>): Map<K, V>",
        "All the maps merged, later values winning.",
        call -> mergeAll(Mapping.Flavor.MAP, value -> (Mapping) value));
    return family;
  }

  static Failure repeated(Value key) {
    return new Failure(Kind.INVALID_ARGUMENT, "the key " + Printer.brief(key) + " is repeated");
  }

  static Mapping with(Mapping map, Value key, Value value) {
    Mapping longer = map.with(key, value);
    Guard.requireElements(longer.size());
    return longer;
  }

  static ListValue keys(Mapping map) {
    return listing(map, (key, value) -> key);
  }

  static ListValue values(Mapping map) {
    return listing(map, (key, value) -> value);
  }

  static ListValue entries(Mapping map) {
    return listing(map, RecordValue::pair);
  }

  static Fold mergeAll(Mapping.Flavor flavor, Function<Value, Mapping> asMapping) {
    Map<Key, Value> all = MapValue.newEntries(flavor);
    @Nullable CollectionMarks[] marks = {null};
    return Fold.of(
        each -> {
          Mapping map = asMapping.apply(each);
          marks[0] = CollectionMarks.merge(marks[0], map.marks());
          map.forEachAsGiven((key, value) -> all.put(new Key(key), value));
          Guard.requireElements(all.size());
          return true;
        },
        () -> new MapValue(flavor, all).marked(marks[0]));
  }

  private static ListValue listing(Mapping map, BinaryOperator<Value> element) {
    List<Value> all = new ArrayList<>(map.size());
    map.forEach((key, value) -> all.add(element.apply(key, value)));
    return new ListValue(all);
  }

  private static Value build(Call call, Mapping.Flavor flavor) {
    List<Value> keys = call.elements(0).toList();
    List<Value> values = call.elements(1).toList();
    if (keys.size() != values.size()) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "a map needs as many values as keys, not " + values.size() + " for " + keys.size());
    }
    Guard.requireElements(keys.size());
    Map<Key, Value> entries = MapValue.newEntries(flavor);
    for (int i = 0; i < keys.size(); i++) {
      Guard.poll();
      if (entries.put(new Key(keys.get(i)), values.get(i)) != null) {
        throw repeated(keys.get(i));
      }
    }
    return new MapValue(flavor, entries);
  }

  private static Mapping map(Call call) {
    return (Mapping) call.value(0);
  }
}
