package dev.hqlbook.schema;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A summary of all the values at one place in a file's documents. Its size is bounded, however many
 * there are. See {@code book/cli/schema.md}.
 */
public final class Shape {
  /** Past this many different keys at one place, keys are taken for data, such as ids. */
  private static final int MOST_KEYS = 1000;

  /** The most places in one file that are summarised. */
  private static final int MOST_PLACES = 100_000;

  private static final int MOST_DEPTH = 32;

  /** What the shapes of one file share. */
  private static final class Budget {
    final boolean isTable;
    int places;

    Budget(boolean isTable) {
      this.isTable = isTable;
    }
  }

  private final Budget budget;
  private final int depth;

  final ScalarSummary scalars = new ScalarSummary();
  final Map<String, Shape> fields = new LinkedHashMap<>();

  /** The members of the lists. */
  @Nullable Shape members;

  /** The values under keys that are not in {@link #fields}. Once it is set, no field is added. */
  @Nullable Shape others;

  long present;
  long nulls;
  long lists;
  long records;

  /** Whether a null was an empty cell. */
  boolean hasEmptyCells;

  /** Whether a value was past a limit, and was not looked into. */
  boolean isUnknown;

  private Shape(Budget budget, int depth) {
    this.budget = budget;
    this.depth = depth;
    budget.places++;
  }

  /**
   * The shape of no documents yet. A table's columns are all kept, since its header bounds them.
   */
  public static Shape ofDocuments(boolean isTable) {
    return new Shape(new Budget(isTable), 0);
  }

  public void add(Value value) {
    Guard.poll();
    Value data = Data.of(value);
    if (data instanceof DataRecord record && depth < MOST_DEPTH) {
      addRecord(record);
    } else if (data instanceof ListValue list && depth < MOST_DEPTH) {
      lists++;
      list.items().forEach(item -> members().add(item));
    } else if (data instanceof DataRecord || data instanceof ListValue) {
      isUnknown = true;
    } else if (data instanceof Scalar scalar && !Cells.isEmpty(scalar)) {
      scalars.add(scalar);
    } else {
      hasEmptyCells |= data instanceof Scalar;
      nulls++;
      return;
    }
    present++;
  }

  private void addRecord(DataRecord record) {
    records++;
    for (String key : record.keys().given()) {
      placeOf(key).add(record.value(record.keys().indexOf(key)));
    }
  }

  private Shape members() {
    if (members == null) {
      members = new Shape(budget, depth + 1);
    }
    return members;
  }

  private Shape placeOf(String key) {
    Shape field = fields.get(key);
    if (field != null) {
      return field;
    }
    boolean isColumn = depth == 0 && budget.isTable;
    boolean isFull = fields.size() >= MOST_KEYS || budget.places >= MOST_PLACES;
    if (others != null || (isFull && !isColumn)) {
      return poolRareKeys();
    }
    field = new Shape(budget, depth + 1);
    fields.put(key, field);
    return field;
  }

  /** Whether the key of this field came again, and in at least half of the records. */
  boolean isCommon(Shape field) {
    long seen = field.present + field.nulls;
    return seen > 1 && seen * 2 >= records;
  }

  /** Moves all but the common fields into {@link #others}, unless that has been done. */
  Shape poolRareKeys() {
    if (others == null) {
      Shape pool = new Shape(budget, depth + 1);
      fields.values().stream().filter(field -> !isCommon(field)).forEach(pool::addAll);
      fields.values().removeIf(field -> !isCommon(field));
      others = pool;
    }
    return others;
  }

  private void addAll(Shape other) {
    present += other.present;
    nulls += other.nulls;
    lists += other.lists;
    records += other.records;
    hasEmptyCells |= other.hasEmptyCells;
    isUnknown |= other.isUnknown;
    scalars.addAll(other.scalars);
    if (other.members != null) {
      members().addAll(other.members);
    }
    other.fields.forEach((key, field) -> placeOf(key).addAll(field));
    if (other.others != null) {
      poolRareKeys().addAll(other.others);
    }
  }

  /** Which sort of value it holds, nulls aside. */
  Form form() {
    if (isUnknown || present == 0) {
      return Form.DATA;
    } else if (records == present) {
      return Form.RECORD;
    } else if (lists == present) {
      return Form.LIST;
    }
    return records + lists == 0 && scalars.kind() != null ? Form.SCALAR : Form.DATA;
  }

  enum Form {
    SCALAR,
    LIST,
    RECORD,
    /** Mixed, or not known. */
    DATA
  }
}
