package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;

/**
 * Built-ins that read and edit untyped Data, whose shape is known only at run time. See {@code
 * book/language/data.md}.
 */
public final class DataAccess {
  private DataAccess() {}

  public static Family family() {
    Family family = new Family("Data");
    family.function(
        "get(record: Data, key: String): Option<Data>",
        "The value of a key of a Data record, as `record.key` gives it.",
        call -> Data.get(document(call), call.string(1)));
    family
        .function(
            "has(record: $, key: String): Bool",
            "Whether a Data record has the key, even if it holds null. What is absent has no keys.",
            call -> BoolValue.of(Data.get(document(call), call.string(1)) != Empty.NONE))
        .over("Data", "Option<Data>");
    family
        .function(
            "with(record: Data, key: String, value: Any): Data",
            "The Data record with this key set to the value, stored as Data.",
            call ->
                Maps.with(record(call), new StringValue(call.string(1)), Data.of(call.value(2))))
        .refinedBy(DataAccess::requireStorable);
    family
        .function(
            "with(record: Data, path: List<Data>, value: Any): Data",
            "The Data with the value at the end of a path of keys and positions. Records that are"
                + " missing on the way are made.",
            call ->
                RecordShapes.with(call.value(0), call.elements(1).toList(), Data.of(call.value(2))))
        .refinedBy(DataAccess::requireStorable);
    family.function(
        "without(record: Data, key: String, others: ...String): Data",
        "The Data record without these keys.",
        DataAccess::without);
    family.function(
        "pick(record: Data, keys: ...String): Data",
        "The Data record with only these keys, of those that it has.",
        call -> RecordShapes.pick(plain(call), call.elements(1).toList()));
    family.function(
        "rename(record: Data, old: String, new: String): Data",
        "The Data record with another name for a key, which keeps its place.",
        call -> RecordShapes.rename(plain(call), call.string(1), call.string(2)));
    family.function(
        "flatten_keys(record: Data, separator: String = \".\"): Data",
        "The Data record with a key such as `a.b.0` for each value inside it, at any depth.",
        call -> FlatKeys.flatten(plain(call), separator(call)));
    family.function(
        "unflatten_keys(record: Data, separator: String = \".\"): Data",
        "The nested record that keys such as `a.b.0` describe: the reverse of `flatten_keys`.",
        call -> FlatKeys.unflatten(plain(call), separator(call)));
    family.function(
        "keys(record: Data): List<String>",
        "The keys of a Data record, sorted.",
        call -> Maps.keys(record(call)));
    family.function(
        "values(record: Data): List<Data>",
        "The values of a Data record, in the order of its keys.",
        call -> Maps.values(record(call)));
    family.function(
        "entries(record: Data): List<Pair<String, Data>>",
        "Each key of a Data record paired with its value.",
        call -> Maps.entries(record(call)));
    family
        .function(
            "merge(record: Data, other: $): Data",
            "The keys of both Data records. Where both have a key, the second's value wins.",
            call -> MapValue.merge(record(call), record(call, call.value(1))))
        .over("Data", "Option<Data>");
    family
        .fold(
            "merge_all(values: Collection<$>): Data",
            "All the Data records merged, later values winning.",
            call -> Maps.mergeAll(Mapping.Flavor.DATA, value -> record(call, value)))
        .over("Data", "Option<Data>");
    family
        .function(
            "to_list(value: $): List<Data>",
            "The members of a Data list; none at all if it is absent or null.",
            DataAccess::toList)
        .over("Data", "Option<Data>");
    return family;
  }

  private static Type requireStorable(CallSite site) {
    if (Comparability.hasNoEquality(site.type(2))) {
      throw site.mismatch("Data cannot hold " + site.type(2), site.span());
    }
    return site.result();
  }

  private static Value without(Call call) {
    Mapping record = record(call).without(call.value(1));
    for (Value key : call.elements(2).toList()) {
      record = record.without(key);
    }
    return record;
  }

  private static String separator(Call call) {
    if (call.string(1).isEmpty()) {
      throw call.invalid(1, "a separator cannot be empty");
    }
    return call.string(1);
  }

  private static DataRecord plain(Call call) {
    return (DataRecord) Data.of(record(call));
  }

  private static Mapping record(Call call) {
    return record(call, document(call));
  }

  /** The input, unless its type shows that it is the documents of a read and not one of them. */
  private static Value document(Call call) {
    if (call.value(0) instanceof Elements && call.site().argumentTypes().get(0).is(Types.SEQ)) {
      String name = call.site().name();
      throw Data.misshapen(name, "map", call.value(0))
          .with(
              Note.HELP,
              "a read gives a list of documents: put `one` before `%s`, or use it inside `map`"
                  .formatted(name));
    }
    return call.value(0);
  }

  private static Mapping record(Call call, Value value) {
    return record(call.site().name(), value);
  }

  /** The value with sorted keys and plain Data under them. Null has no keys. */
  static Mapping record(String step, Value wrapped) {
    Value value = Some.unwrap(wrapped);
    if (value instanceof Mapping mapping && mapping.flavor() == Mapping.Flavor.DATA) {
      return mapping;
    }
    if (value instanceof Mapping || value instanceof RecordValue) {
      return (Mapping) Data.of(value);
    }
    if (Some.isAbsent(value)) {
      return DataRecord.EMPTY;
    }
    throw Data.misshapen(step, "map", value);
  }

  private static Value toList(Call call) {
    Value value = Some.unwrap(call.value(0));
    if (value instanceof Elements elements) {
      return new ListValue(elements.toList());
    }
    if (Some.isAbsent(value)) {
      return ListValue.EMPTY;
    }
    throw Data.misshapen("to_list", "list", value);
  }
}
