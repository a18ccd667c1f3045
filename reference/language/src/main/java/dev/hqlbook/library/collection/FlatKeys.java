package dev.hqlbook.library.collection;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Converts between nested records and flat ones whose keys are paths. See {@code
 * book/language/reshaping.md}.
 */
final class FlatKeys {
  private FlatKeys() {}

  static DataRecord flatten(DataRecord record, String separator) {
    Map<String, Value> flat = new LinkedHashMap<>();
    record.toMap().forEach((key, value) -> flatten(key, value, separator, flat));
    return flat.keySet().equals(record.toMap().keySet()) ? record : DataRecord.of(flat);
  }

  private static void flatten(String path, Value value, String separator, Map<String, Value> flat) {
    Guard.poll();
    if (value instanceof DataRecord record && record.size() > 0) {
      record
          .toMap()
          .forEach((key, inner) -> flatten(path + separator + key, inner, separator, flat));
    } else if (value instanceof ListValue list && !list.items().isEmpty()) {
      for (int i = 0; i < list.items().size(); i++) {
        flatten(path + separator + i, list.items().get(i), separator, flat);
      }
    } else if (flat.put(path, value) != null) {
      throw clash(path);
    }
  }

  static DataRecord unflatten(DataRecord record, String separator) {
    Pattern between = Pattern.compile(separator, Pattern.LITERAL);
    Node root = new Node();
    record
        .toMap()
        .forEach(
            (key, value) -> {
              String[] path = between.split(key, -1);
              if (path.length > DataLimit.NESTING.most) {
                throw DataLimit.NESTING.in("the key " + Printer.cut(Printer.quoted(key)));
              }
              root.put(key, path, value);
            });
    return DataRecord.of(root.members());
  }

  private static Failure clash(String key) {
    return new Failure(Kind.INVALID_ARGUMENT, "two values would be at " + Printer.quoted(key))
        .with(Note.HELP, "choose a separator that no key holds, such as `separator = \"/\"`");
  }

  /** A record that is being built. Each key is in {@code values}; a branch has a placeholder. */
  private static final class Node {
    private final Map<String, Value> values = new LinkedHashMap<>();
    private final Map<String, Node> branches = new LinkedHashMap<>();

    void put(String key, String[] path, Value value) {
      Node node = this;
      for (int i = 0; i < path.length - 1; i++) {
        if (node.values.putIfAbsent(path[i], DataRecord.EMPTY) == null) {
          node.branches.put(path[i], new Node());
        }
        node = node.branches.get(path[i]);
        if (node == null) {
          throw clash(key);
        }
      }
      if (node.values.put(path[path.length - 1], value) != null) {
        throw clash(key);
      }
    }

    Map<String, Value> members() {
      branches.forEach((key, branch) -> values.put(key, branch.build()));
      return values;
    }

    /** A list if the keys are the positions from 0, and else a record. */
    private Value build() {
      Map<String, Value> members = members();
      List<Value> items = new ArrayList<>();
      for (int i = 0; i < members.size(); i++) {
        Value item = members.get(Integer.toString(i));
        if (item == null) {
          return DataRecord.of(members);
        }
        items.add(item);
      }
      return new ListValue(items);
    }
  }
}
