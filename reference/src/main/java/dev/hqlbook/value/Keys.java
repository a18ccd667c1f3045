package dev.hqlbook.value;

import dev.hqlbook.types.TypeDef;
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

  private final String[] names;
  private final boolean fixed;
  private final Map<String, Integer> positions;

  /** The last answer of {@link #sortedWith}. Immutable, so threads may race to replace it. */
  private record Union(TypeDef def, Keys keys) {}

  private @Nullable Union union;

  private Keys(String[] names, boolean fixed) {
    this.names = names;
    this.fixed = fixed;
    this.positions = names.length > FEW ? new HashMap<>() : Map.of();
    for (int i = 0; names.length > FEW && i < names.length; i++) {
      positions.put(names[i], i);
    }
  }

  /** Distinct names, sorted by code point, as all records have them but a table's rows. */
  public static Keys sorted(Collection<String> names) {
    String[] sorted = names.toArray(new String[0]);
    Arrays.sort(sorted, Order::compareText);
    return new Keys(sorted, false);
  }

  /** Distinct names in a fixed order: the columns of a table. */
  public static Keys fixed(List<String> names) {
    return new Keys(names.toArray(new String[0]), true);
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

  /** The position of {@code name}, or -1. */
  public int indexOf(String name) {
    if (names.length > FEW) {
      return positions.getOrDefault(name, -1);
    }
    for (int i = 0; i < names.length; i++) {
      if (names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }
}
