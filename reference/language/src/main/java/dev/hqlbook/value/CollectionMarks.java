package dev.hqlbook.value;

import dev.hqlbook.value.text.ScalarMark;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * The YAML tags of a map or a list, of its keys, and of its members that cannot carry their own.
 * Writers use them, and programs cannot see them. See {@code book/io/formats-yaml.md}.
 *
 * @param tag the tag of the map or list itself
 * @param leaves by key or position, the tags of numbers, Bools and nulls, which have no room for
 *     one
 */
public record CollectionMarks(
    @Nullable String tag, Map<String, ScalarMark> keys, Map<Object, Leaf> leaves) {
  /** A tag and the text that it was given, which hold as long as this value is in its place. */
  public record Leaf(String tag, String text, Value value) {}

  /** The marks of a map or a list; null for nearly all. */
  public static @Nullable CollectionMarks of(Value value) {
    if (value instanceof ListValue list) {
      return list.items() instanceof Items items ? items.marks : null;
    }
    return value instanceof Mapping map ? map.marks() : null;
  }

  /** The tag of the member at a key or position, or null if it has none or was replaced. */
  public @Nullable Leaf leafAt(Object place, Value member) {
    Leaf leaf = leaves.get(place);
    return leaf != null && Equality.equal(leaf.value(), member) ? leaf : null;
  }

  /** The tag of a value, given the {@link Leaf} that its map or list holds for it, if any. */
  public static @Nullable String tagOf(Value value, @Nullable Leaf leaf) {
    if (value instanceof StringValue string) {
      return ScalarMark.of(string.origin()).tag();
    }
    CollectionMarks marks = of(value);
    return leaf != null ? leaf.tag() : marks == null ? null : marks.tag();
  }

  /** The mark of a key of the map that has the marks {@code around}, if any. */
  public static ScalarMark ofKey(@Nullable CollectionMarks around, String key) {
    return around == null ? ScalarMark.NONE : around.keys.getOrDefault(key, ScalarMark.NONE);
  }

  /** The marks of two maps that are merged. The second's win. */
  public static @Nullable CollectionMarks merge(
      @Nullable CollectionMarks first, @Nullable CollectionMarks second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return new CollectionMarks(
        second.tag == null ? first.tag : second.tag,
        union(first.keys, second.keys),
        union(first.leaves, second.leaves));
  }

  /** Persistent, so that merging many maps in turn does not copy the earlier ones each time. */
  private static <K, V> Map<K, V> union(Map<K, V> first, Map<K, V> second) {
    return (first instanceof PMap<K, V> shared ? shared : HashTreePMap.from(first)).plusAll(second);
  }

  /** A list of values that stand, one for one, for those of {@code original}, with its marks. */
  public static ListValue listLike(Value original, List<Value> values) {
    CollectionMarks marks = of(original);
    return marks == null ? new ListValue(values) : marks.on(values);
  }

  /** The list of these values, with these marks. */
  public ListValue on(List<Value> values) {
    return new ListValue(new Items(values, this));
  }

  private static final class Items extends AbstractList<Value> implements RandomAccess {
    private final List<Value> values;
    private final CollectionMarks marks;

    Items(List<Value> values, CollectionMarks marks) {
      this.values = values;
      this.marks = marks;
    }

    @Override
    public Value get(int index) {
      return values.get(index);
    }

    @Override
    public int size() {
      return values.size();
    }
  }
}
