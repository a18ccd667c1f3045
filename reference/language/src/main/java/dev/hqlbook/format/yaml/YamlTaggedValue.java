package dev.hqlbook.format.yaml;

import dev.hqlbook.format.rewrite.Changes;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.ScalarMark;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plain Data value together with its YAML tag and plain style.
 *
 * @param leaf the tag that its map or list holds for it, if it is a number, a Bool or null
 */
record YamlTaggedValue(Value value, CollectionMarks.@Nullable Leaf leaf) {
  static YamlTaggedValue of(Value value) {
    return new YamlTaggedValue(value, null);
  }

  static YamlTaggedValue of(DataRecord record, String key) {
    return within(record.marks(), key, Objects.requireNonNull(record.get(key)));
  }

  static YamlTaggedValue of(ListValue list, int index) {
    return within(CollectionMarks.of(list), index, list.items().get(index));
  }

  static YamlTaggedValue within(@Nullable CollectionMarks marks, Object place, Value value) {
    return new YamlTaggedValue(value, marks == null ? null : marks.leafAt(place, value));
  }

  @Nullable String tag() {
    return CollectionMarks.tagOf(value, leaf);
  }

  /** Whether it is a map or a list with something in it. */
  boolean hasMembers() {
    return (value instanceof DataRecord map && map.size() > 0)
        || (value instanceof ListValue list && !list.items().isEmpty());
  }

  /**
   * Whether the text that this value was read from also represents {@code now}, ignoring key order.
   * A mark that {@code now} lacks does not count as a change, since programs cannot see marks and
   * may lose one by copying a value.
   */
  boolean spells(YamlTaggedValue now) {
    Guard.poll();
    if (now.tag() != null && !Objects.equals(now.tag(), tag())) {
      return false;
    }
    if (value instanceof DataRecord before && now.value instanceof DataRecord after) {
      List<String> keys = Changes.keysToWrite(before.keys().given(), after);
      return keys.size() == before.size()
          && keys.stream().allMatch(key -> spellsEntry(before, after, key));
    }
    if (value instanceof ListValue before && now.value instanceof ListValue after) {
      boolean same = before.items().size() == after.items().size();
      for (int i = 0; same && i < before.items().size(); i++) {
        same = of(before, i).spells(of(after, i));
      }
      return same;
    }
    return (isPlain() || !now.isPlain()) && Changes.isSame(value, now.value);
  }

  /** Whether a key of {@code after} is in {@code before} too, with the same value. */
  static boolean spellsEntry(DataRecord before, DataRecord after, String key) {
    return before.get(key) != null
        && spellsKey(before, after, key)
        && of(before, key).spells(of(after, key));
  }

  static boolean spellsKey(DataRecord before, DataRecord after, String key) {
    ScalarMark mark = CollectionMarks.ofKey(after.marks(), key);
    return mark.equals(ScalarMark.NONE) || mark.equals(CollectionMarks.ofKey(before.marks(), key));
  }

  private boolean isPlain() {
    return value instanceof StringValue string && ScalarMark.of(string.origin()).plain();
  }
}
