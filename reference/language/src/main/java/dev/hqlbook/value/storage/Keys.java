package dev.hqlbook.value.storage;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.text.CodePoints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a Data record, in the order in which they are written out: sorted, or fixed as a
 * table's are. Sorted keys also remember the order in which they were given. Records of one shape
 * share one instance, so readers and writers can remember their work by its identity.
 */
public final class Keys {
  /** No keys. All programs share this, so it remembers nothing that is derived from it. */
  public static final Keys NONE = sorted(List.of());

  /** Up to this many keys, comparing each is as quick as hashing. */
  private static final int FEW = 8;

  /** The longest chain of edits that is cached. Keys retain those derived from them. */
  private static final int MOST_EDITS = 16;

  /**
   * What an edited record keeps of its keys, apart from their names.
   *
   * @param fixed whether the keys are written in the order given, as a table's are, and not sorted
   * @param fields the fields of the record type that they come from, and whether each is optional
   * @param schema the types that they had in the file that they were read from, if it has types
   */
  public record Layout(boolean fixed, Map<String, Boolean> fields, @Nullable Schema schema) {
    public static final Layout SORTED = new Layout(false, Map.of(), null);
    static final Layout FIXED = new Layout(true, Map.of(), null);

    public Layout asFixed() {
      return new Layout(true, fields, schema);
    }
  }

  /**
   * The column types of a file. Its rows carry them, so that a writer of the same format can use
   * them again. Nothing else depends on them.
   */
  public interface Schema {
    /** This schema, with other names for some columns. */
    Schema renamed(Map<String, String> changes);
  }

  /** The keys of a record type's values that have no other keys. The type holds them. */
  private record Declared(Derived sorted, Derived fixed) {
    Declared(TypeDef def) {
      this(NONE.unionWith(def), Keys.fixed(List.of()).unionWith(def));
    }
  }

  private final String[] names;
  private final String[] given;
  private final Layout layout;

  /** Made on first use: where keys vary by record, most sets of them are only written out. */
  private volatile @Nullable Map<String, Integer> positions;

  /**
   * Other keys made from these.
   *
   * @param sources for each of the new keys its position among the old, or -1
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  public record Derived(Object cause, Keys keys, int[] sources) {}

  // Each caches the last result of a method below. They are immutable, so threads may race to
  // replace them.
  private @Nullable Derived union;
  private @Nullable Derived toggle;
  private @Nullable Derived asGiven;
  private @Nullable Derived pick;
  private @Nullable Derived rename;

  /** What a typed read has worked out about these keys. It is immutable too. */
  private @Nullable Object match;

  /** How many remembered edits lead here. */
  private final int edits;

  private Keys(Collection<String> given, Layout layout, int edits) {
    this.given = given.toArray(new String[0]);
    this.names = layout.fixed ? this.given : this.given.clone();
    this.layout = layout;
    this.edits = edits;
    if (!layout.fixed) {
      Arrays.sort(names, CodePoints::compare);
    }
  }

  /**
   * Distinct names, given in the order in which they were read or written, sorted by code point.
   */
  public static Keys sorted(Collection<String> names) {
    return of(names, Layout.SORTED);
  }

  /** As {@link #sorted(Collection)}, of a file's typed columns. */
  public static Keys sorted(Collection<String> names, Schema schema) {
    return of(names, new Layout(false, Map.of(), schema));
  }

  /** Distinct names in a fixed order, which edits keep: the columns of a table. */
  public static Keys fixed(Collection<String> names) {
    return of(names, Layout.FIXED);
  }

  public static Keys of(Collection<String> names, Layout layout) {
    return new Keys(names, layout, 0);
  }

  public Layout layout() {
    return layout;
  }

  public @Nullable Object match() {
    return match;
  }

  public void rememberMatch(Object made) {
    match = remembers() ? made : null;
  }

  /** Whether the order is a table's own, not the sorted one. */
  public boolean isFixed() {
    return layout.fixed;
  }

  /** Whether the name is an optional field of a record type, so that a null there means absent. */
  public boolean isOptional(String name) {
    return layout.fields.getOrDefault(name, false);
  }

  /** Whether these keys come from a record type. */
  public boolean hasFields() {
    return !layout.fields.isEmpty();
  }

  /** Whether both have the same names, given in the same order and at the same positions. */
  public boolean hasOrderOf(Keys other) {
    return isFixed() == other.isFixed() && Arrays.equals(given, other.given);
  }

  /** Whether the name is a field of a record type. */
  public boolean isField(String name) {
    return layout.fields.containsKey(name);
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

  /** The names in the order in which they were read or written, with those added later last. */
  public List<String> given() {
    return List.of(given);
  }

  /** These keys, and after them the fields of a record type that they lack. */
  public Derived withFieldsOf(TypeDef def) {
    if (names.length == 0) {
      Declared declared = def.attachment(Declared.class, Declared::new);
      return isFixed() ? declared.fixed : declared.sorted;
    }
    Derived known = union;
    if (known == null || !known.cause.equals(def)) {
      known = unionWith(def);
      union = known;
    }
    return known;
  }

  private Derived unionWith(TypeDef def) {
    Set<String> all = new LinkedHashSet<>(given());
    Map<String, Boolean> declared = new HashMap<>();
    for (TypeDef.Field field : def.fields()) {
      all.add(field.name());
      declared.put(field.name(), field.optional() || field.type().is(Types.OPTION));
    }
    return derive(def, of(all, new Layout(isFixed(), declared, layout.schema)));
  }

  /** These keys without {@code name} if they have it, and else with it. */
  public Derived toggled(String name) {
    Derived known = toggle;
    if (known == null || !known.cause.equals(name)) {
      List<String> all = new ArrayList<>(Arrays.asList(given));
      if (!all.remove(name)) {
        all.add(name);
      }
      known = derive(name, edited(all, layout));
      toggle = remembers() ? known : null;
    }
    return known;
  }

  /** These keys, fixed in the order in which they were given. */
  public Derived fixedAsGiven() {
    Derived known = asGiven;
    if (known == null) {
      known = derive(this, isFixed() ? this : new Keys(given(), layout.asFixed(), edits));
      asGiven = equals(NONE) ? null : known;
    }
    return known;
  }

  /** Those of {@code wanted} that are among these keys, given in that order. */
  public Derived picked(List<String> wanted) {
    Derived known = pick;
    if (known == null || !known.cause.equals(wanted)) {
      List<String> kept = wanted.stream().distinct().filter(name -> indexOf(name) >= 0).toList();
      known = derive(wanted, edited(kept, layout));
      pick = remembers() ? known : null;
    }
    return known;
  }

  /** These keys, with other names for some. */
  public Derived renamed(Map<String, String> changes) {
    Derived known = rename;
    if (known == null || !known.cause.equals(changes)) {
      known = renaming(changes);
      rename = remembers() ? known : null;
    }
    return known;
  }

  private Keys edited(List<String> all, Layout kept) {
    return new Keys(all, kept, Math.min(edits + 1, MOST_EDITS));
  }

  private boolean remembers() {
    return edits < MOST_EDITS && !equals(NONE);
  }

  private Derived renaming(Map<String, String> changes) {
    List<String> all = given().stream().map(name -> changes.getOrDefault(name, name)).toList();
    Map<String, Boolean> declared = new HashMap<>();
    layout.fields.forEach(
        (name, optional) -> declared.put(changes.getOrDefault(name, name), optional));
    Schema schema = layout.schema == null ? null : layout.schema.renamed(changes);
    Keys keys = edited(all, new Layout(isFixed(), declared, schema));
    int[] sources = new int[keys.size()];
    for (int i = 0; i < sources.length; i++) {
      sources[keys.indexOf(all.get(i))] = indexOf(given[i]);
    }
    return new Derived(changes, keys, sources);
  }

  private Derived derive(Object cause, Keys keys) {
    int[] sources = new int[keys.size()];
    Arrays.setAll(sources, i -> indexOf(keys.names[i]));
    return new Derived(cause, keys, sources);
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
    return Arrays.binarySearch(names, name, CodePoints::compare);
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
