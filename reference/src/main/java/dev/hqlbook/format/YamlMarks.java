package dev.hqlbook.format;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mark;
import dev.hqlbook.value.Marks;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Collects the {@link Marks} of one map or list as it is read. Most have none. */
final class YamlMarks {
  private @Nullable Marks marks;

  /** For a map or list with this tag. */
  YamlMarks(@Nullable String tag) {
    String kept = YamlTags.kept(tag);
    marks = kept == null ? null : new Marks(kept, new HashMap<>(), new HashMap<>());
  }

  void noteKey(StringValue key) {
    if (key.origin() instanceof Mark mark) {
      marks().keys().put(key.value(), mark);
    }
  }

  /** Notes the tag of the scalar at a key or position, unless it carries that itself. */
  void noteScalar(Object place, Value value, ScalarEvent event) {
    String kept = YamlTags.kept(event.getTag().orElse(null));
    if (kept != null && !(value instanceof StringValue)) {
      marks().leaves().put(place, new Marks.Leaf(kept, event.getValue(), value));
    }
  }

  ListValue on(List<Value> items) {
    return marks == null ? new ListValue(items) : marks.on(items);
  }

  DataRecord on(DataRecord record) {
    return record.marked(marks);
  }

  private Marks marks() {
    if (marks == null) {
      marks = new Marks(null, new HashMap<>(), new HashMap<>());
    }
    return marks;
  }
}
