package dev.hqlbook.format.json;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A trie of the key sequences that one decoder has seen. Records with the same sequence share their
 * sorted {@link Keys}, and the trie predicts the next key.
 */
public final class Shapes {
  /** The trie is reset at about this many characters and nodes, which bounds it when keys vary. */
  private static final int MOST_WEIGHT = 1 << 17;

  private static final int NODE_WEIGHT = 32;

  private final @Nullable KeyHint hint;
  private Shape root;
  private long weight;

  /** The size that the first document added. It does not count towards the bound. */
  private long firstWeight;

  private @Nullable ShortStrings strings;

  /** For documents of which only the keys of {@code hint} are wanted, or all if that is null. */
  public Shapes(@Nullable KeyHint hint) {
    this.hint = hint;
    this.root = new Shape(null, "", hint);
  }

  /** The shape of a document before its first key. */
  public Shape root() {
    KeyHint current = hint != null && hint.isWorthwhile() ? hint : null;
    if (firstWeight == 0 && root.likely != null) {
      firstWeight = weight;
    }
    if (weight - firstWeight > MOST_WEIGHT || (current == null && root.wanted != null)) {
      weight = 0;
      firstWeight = 0;
      root = new Shape(null, "", current);
    }
    return root;
  }

  /** Made on first use, since a short run has no need of it. */
  ShortStrings strings() {
    if (strings == null) {
      strings = new ShortStrings();
    }
    return strings;
  }

  /** The keys of a record so far. */
  public final class Shape {
    private final @Nullable Shape parent;
    private final String key;
    private final @Nullable KeyHint wanted;

    /** Whether the value of the last key is wanted. */
    final boolean used;

    /** Whether the value of any key so far is not, and may yet be needed. */
    final boolean partial;

    private @Nullable Shape likely;
    private @Nullable Map<String, Shape> followers;
    private @Nullable SerializedString spelling;
    private @Nullable Shape inner;
    private @Nullable Layout layout;

    private Shape(@Nullable Shape parent, String key, @Nullable KeyHint wanted) {
      this.parent = parent;
      this.key = key;
      this.wanted = wanted;
      this.used = parent == null || wanted == null || wanted.wants(key);
      this.partial =
          (!used && wanted != null && !wanted.dropsOthers()) || (parent != null && parent.partial);
      weight += NODE_WEIGHT + key.length();
    }

    /** Whether the last key is one that the program names. */
    boolean isHinted() {
      return wanted != null;
    }

    /** The shape that followed this one last time. */
    @Nullable Shape likely() {
      return likely;
    }

    /** The last key as a parser can match it without decoding; null until it has come twice. */
    @Nullable SerializedString spelling() {
      return spelling;
    }

    public Shape then(String name) {
      Shape found = likely;
      if (found != null && !found.key.equals(name)) {
        if (followers == null) {
          followers = new HashMap<>();
        }
        followers.put(found.key, found);
        found = followers.get(name);
      }
      if (found == null) {
        found = new Shape(this, name, wanted);
      } else if (found.spelling == null && isAscii(name)) {
        found.spelling = new SerializedString(name);
      }
      likely = found;
      return found;
    }

    /** The empty shape of records within the value of the last key. */
    public Shape inner() {
      if (inner == null) {
        inner = new Shape(null, "", null);
      }
      return inner;
    }

    /**
     * The record of this shape, whose values are in {@code values} from {@code from} on, as they
     * came. Of a repeated key the last wins.
     */
    public DataRecord record(Value[] values, int from) {
      Layout order = layout();
      return new DataRecord(order.keys, order.sort(values, from));
    }

    /**
     * As {@link #record}, when only the wanted values are there, and the rest is in {@code json}.
     */
    DataRecord partialRecord(Value[] values, int from, byte[] json) {
      Layout order = layout();
      DataRecord.Source rest = Objects.requireNonNull(wanted).defer(json);
      return DataRecord.partial(order.keys, order.sort(values, from), rest);
    }

    private Layout layout() {
      if (layout == null) {
        layout = layOut();
      }
      return layout;
    }

    private Layout layOut() {
      Deque<String> names = new ArrayDeque<>();
      for (Shape shape = this; shape.parent != null; shape = shape.parent) {
        if (shape.used) {
          names.addFirst(shape.key);
        }
      }
      weight += 4L * names.size();
      return new Layout(names);
    }
  }

  /** Sorted keys, and the place among them of each key as it came. */
  private static final class Layout {
    final Keys keys;
    final int[] places;

    Layout(Deque<String> names) {
      keys = Keys.sorted(new LinkedHashSet<>(names));
      places = new int[names.size()];
      int i = 0;
      for (String name : names) {
        places[i++] = keys.search(name);
      }
    }

    Value[] sort(Value[] values, int from) {
      Value[] sorted = new Value[keys.size()];
      for (int i = 0; i < places.length; i++) {
        sorted[places[i]] = values[from + i];
      }
      return sorted;
    }
  }

  private static boolean isAscii(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
