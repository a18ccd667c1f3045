package dev.hqlbook.rule;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.sink.PropertyReader;
import dev.hqlbook.sink.SinkSettings;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A rule that has been checked: one query, and the sinks that each of its rows goes to. See {@code
 * book/sink/rules.md}.
 */
record SqlRule(Query query, List<SinkSettings> sinks) {
  /** The rule that a JSON object states, or a {@link Failure} that names what is wrong. */
  static SqlRule of(DataRecord json) {
    PropertyReader rule = PropertyReader.camelCase(json);
    rule.text("id");
    rule.text("name");
    rule.names("tags");
    rule.flag("triggered", true);
    PropertyReader options = rule.inside("options");
    boolean keepsNulls = options.flag("sendNilField", false);
    options.refuseOthers();
    Value actions = rule.value("actions");
    rule.text("sql");
    rule.refuseOthers();
    Query query = Query.parse(rule.required("sql"));
    if (!(actions instanceof ListValue list) || list.items().isEmpty()) {
      throw rule.refusal("actions", "must be a list of one or more actions");
    }
    List<SinkSettings> sinks = new ArrayList<>();
    Set<String> paths = new HashSet<>();
    for (Value action : list.items()) {
      SinkSettings sink = SinkSettings.ofRule(fileProperties(action), keepsNulls);
      if (!paths.add(sink.path())) {
        throw refusal("two actions have the path '" + sink.path() + "'");
      }
      sinks.add(sink);
    }
    return new SqlRule(query, List.copyOf(sinks));
  }

  private static DataRecord fileProperties(Value action) {
    if (action instanceof DataRecord named) {
      for (String name : named.keys().names()) {
        if (!name.equals("file")) {
          throw refusal("the action '" + name + "' is not supported; the only action is 'file'");
        }
      }
      if (named.get("file") instanceof DataRecord properties) {
        return properties;
      }
    }
    throw refusal("each of the actions must be an object whose key 'file' holds an object");
  }

  static Failure refusal(String reason) {
    return new Failure(Kind.INVALID_ARGUMENT, reason);
  }
}
