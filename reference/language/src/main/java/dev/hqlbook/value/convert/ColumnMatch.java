package dev.hqlbook.value.convert;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.CellText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Matches a record type's fields to a table's columns. A field takes the column of exactly its
 * name, or else the only one that differs just in letter case, spaces, {@code _} and {@code -}. See
 * {@code book/io/typed-reads.md}.
 */
public final class ColumnMatch {
  private final Keys keys;

  /** For each field with no column of its very name, the columns that are like it. */
  private final Map<String, List<String>> candidates = new HashMap<>();

  private final Map<String, String> columnByField = new HashMap<>();
  private final Keys.Derived renamed;

  private ColumnMatch(Keys keys, Collection<String> fields, List<String> columns, boolean reading) {
    this.keys = keys;
    Set<String> exact = new HashSet<>(columns);
    Map<String, List<String>> fieldsByForm = new HashMap<>();
    for (String field : fields) {
      if (!exact.contains(field)) {
        fieldsByForm.computeIfAbsent(bare(field), unseen -> new ArrayList<>()).add(field);
      }
    }
    Set<String> taken = new HashSet<>(reading ? fields : keys.names());
    for (String column : columns) {
      if (!taken.contains(column)) {
        for (String field : fieldsByForm.getOrDefault(bare(column), List.of())) {
          candidates.computeIfAbsent(field, unseen -> new ArrayList<>()).add(column);
        }
      }
    }
    Map<String, String> fieldByColumn = new HashMap<>();
    for (List<String> alike : fieldsByForm.values()) {
      List<String> found = candidates(alike.get(0));
      if (alike.size() == 1 && found.size() == 1) {
        columnByField.put(alike.get(0), found.get(0));
        fieldByColumn.put(found.get(0), alike.get(0));
      }
    }
    renamed = keys.renamed(reading ? fieldByColumn : columnByField);
  }

  /** A record type's match, and those of other types that rows with the same keys were read as. */
  private record Known(TypeDef def, ColumnMatch match, @Nullable Known others) {}

  /** For reading rows with these keys as a record type. It renames columns to fields. */
  static ColumnMatch toFields(Keys keys, TypeDef def) {
    Known all = (Known) keys.match();
    for (Known known = all; known != null; known = known.others) {
      if (known.def.equals(def)) {
        return known.match;
      }
    }
    List<String> fields = def.fields().stream().map(TypeDef.Field::name).toList();
    ColumnMatch match = new ColumnMatch(keys, fields, keys.given(), true);
    keys.rememberMatch(new Known(def, match, all));
    return match;
  }

  /**
   * For writing rows with these keys back to a file. It renames those that are fields of a record
   * type to the file's columns; any other key is as the program spelt it.
   */
  public static ColumnMatch toColumns(Keys keys, List<String> columns) {
    List<String> fields = keys.given().stream().filter(keys::isField).toList();
    return new ColumnMatch(keys, fields, columns, false);
  }

  /** The positions of the columns that any of these fields or keys could stand for. */
  public static BitSet candidatesFor(Set<String> names, List<String> columns) {
    Set<String> forms = new HashSet<>();
    names.forEach(name -> forms.add(bare(name)));
    BitSet found = new BitSet();
    for (int i = 0; i < columns.size(); i++) {
      found.set(i, forms.contains(bare(columns.get(i))));
    }
    return found;
  }

  /** Whether this match was made for the keys of the row. */
  public boolean fits(DataRecord row) {
    return keys.equals(row.keys());
  }

  /** A row that it {@link #fits}, under the other names. */
  public DataRecord rename(DataRecord row) {
    return columnByField.isEmpty()
        ? row
        : new DataRecord(renamed.keys(), row.valuesFor(renamed, Empty.NULL));
  }

  /** The columns that a field could stand for, if that is why it stands for none. */
  List<String> rivals(String field) {
    return columnByField.containsKey(field) ? List.of() : candidates(field);
  }

  List<String> columns() {
    return keys.given();
  }

  private List<String> candidates(String field) {
    return candidates.getOrDefault(field, List.of());
  }

  private static String bare(String name) {
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c != '_' && c != '-' && !CellText.isSpace(c)) {
        kept.append(c);
      }
    }
    // Through upper case, so that ß is like ss.
    return kept.toString().toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }
}
