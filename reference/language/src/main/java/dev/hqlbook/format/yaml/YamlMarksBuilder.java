package dev.hqlbook.format.yaml;

import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.ScalarMark;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Collects the {@link CollectionMarks} of one map or list as it is read. Most have none. */
final class YamlMarksBuilder {
  private @Nullable CollectionMarks marks;

  /** For a map or list with this tag. */
  YamlMarksBuilder(@Nullable String tag) {
    String kept = YamlTags.kept(tag);
    marks = kept == null ? null : new CollectionMarks(kept, new HashMap<>(), new HashMap<>());
  }

  void noteKey(StringValue key) {
    if (key.origin() instanceof ScalarMark mark) {
      marks().keys().put(key.value(), mark);
    }
  }

  /** Notes the tag of the scalar at a key or position, unless it carries that itself. */
  void noteScalar(Object place, Value value, ScalarEvent event) {
    String kept = YamlTags.kept(event.getTag().orElse(null));
    if (kept != null && !(value instanceof StringValue)) {
      marks().leaves().put(place, new CollectionMarks.Leaf(kept, event.getValue(), value));
    }
  }

  ListValue on(List<Value> items) {
    return marks == null ? new ListValue(items) : marks.on(items);
  }

  DataRecord on(DataRecord record) {
    return record.marked(marks);
  }

  private CollectionMarks marks() {
    if (marks == null) {
      marks = new CollectionMarks(null, new HashMap<>(), new HashMap<>());
    }
    return marks;
  }
}
