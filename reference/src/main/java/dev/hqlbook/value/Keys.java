package dev.hqlbook.value;

import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a Data record, in the order in which they are written out. Records of one shape share
 * one instance, so readers and writers can remember their work by its identity.
 */
public final class Keys {
  static final Keys NONE = sorted(List.of());

  /** Up to this many keys, comparing each is as quick as hashing. */
  private static final int FEW = 8;

  /** Keys hold on to those made from them, so a longer chain of edits is not remembered. */
  private static final int MOST_EDITS = 16;

  private final String[] names;
  private final boolean fixed;

  /** Made on first use: where keys vary by record, most sets of them are only written out. */
  private volatile @Nullable Map<String, Integer> positions;

  /** The last answer of {@link #sortedWith}. Immutable, so threads may race to replace it. */
  private record Union(TypeDef def, Keys keys) {}

  private @Nullable Union union;

  /**
   * The last answer of {@link #toggled}, and as free to race for.
   *
   * @param sources for each of the new keys its position among the old, or -1
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Toggle(String name, Keys keys, int[] sources) {}

  private @Nullable Toggle toggle;

  /** How many remembered toggles lead here. */
  private final int edits;

  private Keys(String[] names, boolean fixed, int edits) {
    this.edits = edits;
    this.names = names;
    this.fixed = fixed;
  }

  /** Distinct names, sorted by code point, as all records have them but a table's rows. */
  public static Keys sorted(Collection<String> names) {
    return sorted(names, 0);
  }

  private static Keys sorted(Collection<String> names, int edits) {
    String[] sorted = names.toArray(new String[0]);
    Arrays.sort(sorted, Order::compareText);
    return new Keys(sorted, false, edits);
  }

  /** Distinct names in a fixed order: the columns of a table. */
  public static Keys fixed(List<String> names) {
    return new Keys(names.toArray(new String[0]), true, 0);
  }

  /** Whether the order is a table's own, not the sorted one. */
  public boolean isFixed() {
    return fixed;
  }

  public int size() {
    return names.length;
  }

  public String name(int index) {
    return names[index];
  }

  public List<String> names() {
    return List.of(names);
  }

  /** These keys and the fields of a record type, sorted; the same instance row after row. */
  Keys sortedWith(TypeDef def) {
    Union known = union;
    if (known == null || !known.def.equals(def)) {
      Set<String> all = new HashSet<>(names());
      def.fields().forEach(field -> all.add(field.name()));
      known = new Union(def, all.size() == size() && !fixed ? this : sorted(all));
      union = known;
    }
    return known.keys;
  }

  /** These keys without {@code name} if they have it, and else with it; sorted. */
  Toggle toggled(String name) {
    Toggle known = toggle;
    if (known == null || !known.name.equals(name)) {
      List<String> all = new ArrayList<>(Arrays.asList(names));
      if (!all.remove(name)) {
        all.add(name);
      }
      Keys keys = sorted(all, Math.min(edits + 1, MOST_EDITS));
      int[] sources = new int[keys.size()];
      Arrays.setAll(sources, i -> indexOf(keys.names[i]));
      known = new Toggle(name, keys, sources);
      toggle = edits < MOST_EDITS ? known : null;
    }
    return known;
  }

  /** The position of {@code name}, or -1. */
  public int indexOf(String name) {
    if (names.length > FEW) {
      return positions().getOrDefault(name, -1);
    }
    for (int i = 0; i < names.length; i++) {
      if (names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** As {@link #indexOf} a name that sorted keys have, for a caller that asks only once. */
  public int search(String name) {
    return Arrays.binarySearch(names, name, Order::compareText);
  }

  private Map<String, Integer> positions() {
    Map<String, Integer> known = positions;
    if (known == null) {
      known = new HashMap<>();
      for (int i = 0; i < names.length; i++) {
        known.put(names[i], i);
      }
      positions = known;
    }
    return known;
  }
}
