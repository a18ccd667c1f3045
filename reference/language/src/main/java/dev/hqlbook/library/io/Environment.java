package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.Map;
import java.util.TreeMap;

/**
 * The built-ins of {@code import io.env}, which read command-line arguments and environment
 * variables. See {@code book/io/environment.md}.
 */
public final class Environment {
  private Environment() {}

  public static Family family() {
    Family family = new Family("Environment");
    family.function(
        "env.arg(name: String): Option<String>",
        "The value given as `--arg name=value`.",
        call -> one(call.run().invocation().arguments(), call));
    family.function(
        "env.args(): Map<String, String>",
        "Every `--arg`, by name.",
        call -> all(call.run().invocation().arguments()));
    family.function(
        "env.argv(): Seq<String>",
        "The words after the file in `hql FILE WORD…`.",
        call ->
            new ListValue(
                call.run().invocation().words().stream().<Value>map(StringValue::new).toList()));
    family.function(
        "env.var(name: String): Option<String>",
        "The value of an environment variable.",
        Environment::variable);
    family.function(
        "env.vars(): Map<String, String>",
        "Every environment variable, by name.",
        Environment::variables);
    for (Builtin builtin : family.builtins) {
      builtin.is(Builtin.Trait.EFFECTFUL);
    }
    return family;
  }

  private static Value variable(Call call) {
    Value found = one(call.run().host().environment(), call);
    if (Some.contentOf(found) instanceof StringValue value) {
      call.run().variableRead().accept(call.string(0), value.value());
    }
    return found;
  }

  private static Value variables(Call call) {
    Map<String, String> variables = new TreeMap<>(call.run().host().environment());
    variables.forEach(call.run().variableRead());
    return all(variables);
  }

  private static Value one(Map<String, String> values, Call call) {
    String value = values.get(call.string(0));
    return value == null ? Empty.NONE : new Some(new StringValue(value));
  }

  private static Value all(Map<String, String> values) {
    Map<Key, Value> entries = MapValue.newEntries(Mapping.Flavor.MAP);
    values.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Order::compareText))
        .forEachOrdered(
            one ->
                entries.put(
                    new Key(new StringValue(one.getKey())), new StringValue(one.getValue())));
    return new MapValue(Mapping.Flavor.MAP, entries);
  }
}
