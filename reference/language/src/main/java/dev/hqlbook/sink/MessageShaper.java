package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The properties that turn a record into the messages that are written for it. See {@code
 * book/sink/messages.md}.
 */
final class MessageShaper {
  private static final int MOST_SHAPES = 1024;

  private final @Nullable DataTemplate template;
  private final String member;
  private final String memberProperty;
  private final List<String> kept;
  private final List<String> dropped;
  private final boolean dropsNulls;
  private final boolean omitsEmpty;
  private final boolean wraps;
  private final boolean hasColumns;
  private final boolean spreads;
  private final boolean givesText;

  /** Writers remember their work by the identity of a record's keys, so these are shared. */
  private final Map<List<String>, Keys> shapes = new HashMap<>();

  MessageShaper(PropertyReader properties, FileEncoding encoding, boolean keepsNulls) {
    String text = properties.text("dataTemplate");
    template =
        text.isEmpty()
            ? null
            : new DataTemplate(
                Template.parse(properties.spelt("dataTemplate"), text),
                record -> whole(record, keepsNulls));
    member = properties.text("dataField");
    memberProperty = properties.spelt("dataField");
    kept = properties.names("fields");
    dropped = properties.names("excludeFields");
    if (!kept.isEmpty() && !dropped.isEmpty()) {
      throw properties.refusal("fields", "does not go with " + properties.spelt("excludeFields"));
    }
    FileType type = encoding.type();
    boolean picks = !member.isEmpty() || !kept.isEmpty() || !dropped.isEmpty();
    givesText =
        template != null
            && !picks
            && (type == FileType.LINES || (type == FileType.DELIMITED_LINES && !template.isJson()));
    if (template != null && !givesText && !template.isJson()) {
      throw properties.refusal(
          "dataTemplate", "must be a JSON object or array, unless it is written as lines of text");
    }
    dropsNulls = !keepsNulls && !type.hasColumns() && template == null;
    omitsEmpty = properties.flag("omitIfEmpty", false);
    wraps = !properties.flag("sendSingle", true) && encoding.holdsBatches();
    hasColumns = type.hasColumns();
    spreads = hasColumns && (template != null || !member.isEmpty());
  }

  /** Whether each message is a finished line of text. */
  boolean givesText() {
    return givesText;
  }

  /** Whether a message may differ from its record. */
  boolean changesRecords() {
    return template != null || !member.isEmpty() || !kept.isEmpty() || !dropped.isEmpty();
  }

  /** The columns that {@code fields} fixes; none if it is left out. */
  List<String> columns() {
    return kept;
  }

  /** What to write for a record of plain Data. It fails if the record lacks what is asked for. */
  List<Value> messages(Value record, long now) {
    if (template != null && givesText) {
      Value line = new StringValue(template.text(record, now));
      return omitsEmpty && isEmpty(line) ? List.of() : List.of(line);
    }
    Value message = trim(pick(template == null ? record : template.data(record, now)));
    if (omitsEmpty && isEmpty(message)) {
      return List.of();
    } else if (spreads && message instanceof ListValue rows) {
      return rows.items();
    }
    return List.of(wraps ? new ListValue(List.of(message)) : message);
  }

  /** What a template's {@code {{json .}}} writes: the message as it would be with no template. */
  private Value whole(Value record, boolean keepsNulls) {
    Value message = record;
    if (!keepsNulls && !hasColumns && record instanceof DataRecord fields) {
      Mapping rest = fields;
      for (int i = 0; i < fields.size(); i++) {
        if (fields.value(i) instanceof Empty) {
          rest = rest.without(new StringValue(fields.keys().name(i)));
        }
      }
      message = rest;
    }
    return wraps && givesText ? new ListValue(List.of(message)) : message;
  }

  private Value pick(Value message) {
    if (member.isEmpty()) {
      return message;
    }
    Value picked = message instanceof DataRecord record ? record.get(member) : null;
    if (picked == null) {
      throw new Failure(
          Kind.SHAPE_MISMATCH, memberProperty + " names '" + member + "', which is missing");
    }
    return picked;
  }

  private Value trim(Value message) {
    if (kept.isEmpty() && dropped.isEmpty() && !dropsNulls) {
      return message;
    } else if (message instanceof ListValue list) {
      return new ListValue(
          list.items().stream()
              .map(item -> item instanceof DataRecord r ? trim(r) : item)
              .toList());
    }
    return message instanceof DataRecord record ? trim(record) : message;
  }

  private DataRecord trim(DataRecord record) {
    int whole = 0;
    while (whole < record.size() && keeps(record, whole)) {
      whole++;
    }
    if (whole == record.size()) {
      return record;
    }
    List<String> names = new ArrayList<>();
    Value[] values = new Value[record.size()];
    for (int i = 0; i < values.length; i++) {
      if (keeps(record, i)) {
        values[names.size()] = record.value(i);
        names.add(record.keys().name(i));
      }
    }
    return new DataRecord(narrowed(record.keys(), names), Arrays.copyOf(values, names.size()));
  }

  /** Some of the keys, with the order and the column types that all of them had. */
  private Keys narrowed(Keys all, List<String> names) {
    Keys keys = shapes.get(names);
    if (keys == null || !keys.layout().equals(all.layout())) {
      if (shapes.size() == MOST_SHAPES) {
        shapes.clear();
      }
      List<String> given = new ArrayList<>(all.given());
      given.retainAll(new HashSet<>(names));
      keys = Keys.of(given, all.layout());
      shapes.put(names, keys);
    }
    return keys;
  }

  private boolean keeps(DataRecord record, int index) {
    String key = record.keys().name(index);
    return (kept.isEmpty() ? !dropped.contains(key) : kept.contains(key))
        && !(dropsNulls && record.value(index) instanceof Empty);
  }

  private static boolean isEmpty(Value message) {
    return message instanceof Empty
        || (message instanceof DataRecord record && record.size() == 0)
        || (message instanceof ListValue list && list.items().isEmpty())
        || (message instanceof StringValue string && string.value().isEmpty());
  }
}
