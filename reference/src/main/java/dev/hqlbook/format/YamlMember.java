package dev.hqlbook.format;

import dev.hqlbook.host.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mark;
import dev.hqlbook.value.Marks;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plain Data value together with its YAML tag and plain style.
 *
 * @param leaf the tag that its map or list holds for it, if it is a number, a Bool or null
 */
record YamlMember(Value value, Marks.@Nullable Leaf leaf) {
  static YamlMember of(Value value) {
    return new YamlMember(value, null);
  }

  static YamlMember of(DataRecord record, String key) {
    return within(record.marks(), key, Objects.requireNonNull(record.get(key)));
  }

  static YamlMember of(ListValue list, int index) {
    return within(Marks.of(list), index, list.items().get(index));
  }

  static YamlMember within(@Nullable Marks marks, Object place, Value value) {
    return new YamlMember(value, marks == null ? null : marks.leafAt(place, value));
  }

  @Nullable String tag() {
    return Marks.tagOf(value, leaf);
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
  boolean spells(YamlMember now) {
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
    Mark mark = Marks.ofKey(after.marks(), key);
    return mark.equals(Mark.NONE) || mark.equals(Marks.ofKey(before.marks(), key));
  }

  private boolean isPlain() {
    return value instanceof StringValue string && Mark.of(string.origin()).plain();
  }
}
