package dev.hqlbook.format.parquet;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses a file's schema: for each column the first type that holds all its values exactly, among
 * those that the {@link Hints} suggest and then the usual ones. See {@code
 * book/io/formats-parquet.md}.
 */
final class SchemaInference {
  /** Lists and records below this depth are JSON text, since other readers limit a schema's. */
  private static final int DEEPEST = 32;

  /** Records with more keys than this between them, few of which each one has, make a map. */
  private static final int MOST_SPARSE_FIELDS = 200;

  private static final int SPARSE_RATIO = 10;

  /** The digits after the point of a declared Decimal that has had no value. */
  private static final int UNSEEN_SCALE = 9;

  /** The name of the file that is being rewritten, if one is. */
  private final String origin;

  /** Whether Decimals are doubles where those hold them exactly. */
  private final boolean prefersDoubles;

  SchemaInference(String origin, boolean prefersDoubles) {
    this.prefersDoubles = prefersDoubles;
    this.origin = origin;
  }

  /**
   * The columns of a file with these rows.
   *
   * @param ifNoRows the names to use if the rows have no keys; empty to take those of the hints
   */
  StructColumn ofRows(List<DataRecord> rows, List<String> ifNoRows, Hints hints) {
    Map<String, List<Value>> fields = fieldsOf(rows, hints);
    if (fields.isEmpty()) {
      List<String> known = ifNoRows.isEmpty() ? hints.fieldNames() : ifNoRows;
      // A Parquet schema needs at least one column.
      (known.isEmpty() ? List.of("value") : known).forEach(name -> fields.put(name, List.of()));
    }
    return struct(fields, hints);
  }

  private Column column(List<Value> values, Hints hints) {
    Guard.poll();
    if (hints.firstStored() == VariantColumn.ANY) {
      return VariantColumn.ANY;
    }
    Column column;
    if (values.isEmpty()) {
      column = ofNoValues(hints);
    } else if (hints.depth() <= DEEPEST && values.stream().allMatch(DataRecord.class::isInstance)) {
      column = ofRecords(values.stream().map(DataRecord.class::cast).toList(), hints);
    } else if (hints.depth() <= DEEPEST && values.stream().allMatch(ListValue.class::isInstance)) {
      List<Value> items = new ArrayList<>();
      values.forEach(
          list -> ((ListValue) list).items().forEach(item -> addUnlessNull(item, items)));
      column = new ListColumn(column(items, hints.element()));
    } else {
      column = ofScalars(values, hints);
    }
    if (column == TextColumn.MIXED) {
      refuseToTurnIntoText(values, hints);
    }
    return column;
  }

  private Column ofNoValues(Hints hints) {
    Column stored = hints.firstStored();
    Scalar.Kind declared = hints.declaredKind();
    if (hints.depth() > DEEPEST || hints.isRecursive()) {
      return TextColumn.MIXED;
    } else if (declared != null) {
      return stored instanceof ScalarColumn old && old.kind() == declared
          ? old
          : usual(declared, UNSEEN_SCALE);
    } else if (stored instanceof ListColumn || hints.declaresList()) {
      return new ListColumn(column(List.of(), hints.element()));
    } else if (stored instanceof MapColumn
        || hints.declaresMap()
        || !hints.fieldNames().isEmpty()) {
      return ofRecords(List.of(), hints);
    }
    return stored == null ? TextColumn.NULLS : stored;
  }

  private Column ofRecords(List<DataRecord> records, Hints given) {
    Hints hints = given.andSchemasOf(records);
    Column stored = hints.firstStored();
    if (stored instanceof MapColumn || (stored == null && hints.declaresMap())) {
      return map(records, hints);
    }
    Map<String, List<Value>> fields = fieldsOf(records, hints);
    if (records.isEmpty()) {
      hints.fieldNames().forEach(name -> fields.put(name, List.of()));
    }
    long entries = records.stream().mapToLong(DataRecord::size).sum();
    if (fields.size() > MOST_SPARSE_FIELDS
        && entries * SPARSE_RATIO < (long) fields.size() * records.size()) {
      return map(records, hints);
    }
    // Parquet has no struct without a field.
    return fields.isEmpty() ? TextColumn.MIXED : struct(fields, hints);
  }

  private StructColumn struct(Map<String, List<Value>> fields, Hints hints) {
    List<Column> columns = new ArrayList<>();
    fields.forEach((name, values) -> columns.add(column(values, hints.field(name))));
    return new StructColumn(List.copyOf(fields.keySet()), columns);
  }

  private MapColumn map(List<DataRecord> records, Hints hints) {
    List<Value> keys = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    for (DataRecord record : records) {
      for (int i = 0; i < record.size(); i++) {
        keys.add(MapColumn.keyOf(record, record.keys().name(i)));
        addUnlessNull(record.value(i), values);
      }
    }
    return new MapColumn(column(keys, hints.mapKey()), column(values, hints.mapValue()));
  }

  /**
   * The values under each key, nulls aside. The keys are in the order of a table or of a Parquet
   * file; failing that, declared fields come first, and the others are sorted.
   */
  private static Map<String, List<Value>> fieldsOf(List<DataRecord> records, Hints hints) {
    Map<String, List<Value>> fields = new LinkedHashMap<>();
    boolean ordered = false;
    Keys last = null;
    List<List<Value>> places = List.of();
    for (DataRecord record : records) {
      Guard.poll();
      Keys keys = record.keys();
      if (!keys.equals(last)) {
        last = keys;
        ordered |= keys.isFixed() || keys.layout().schema() != null;
        keys.given().forEach(name -> fields.computeIfAbsent(name, first -> new ArrayList<>()));
        places = keys.names().stream().map(fields::get).toList();
      }
      for (int i = 0; i < places.size(); i++) {
        addUnlessNull(record.value(i), places.get(i));
      }
    }
    if (ordered) {
      return fields;
    }
    Set<String> names = new LinkedHashSet<>(hints.declaredNames());
    names.retainAll(fields.keySet());
    fields.keySet().stream().sorted(Order::compareText).forEach(names::add);
    Map<String, List<Value>> sorted = new LinkedHashMap<>();
    names.forEach(name -> sorted.put(name, fields.get(name)));
    return sorted;
  }

  private Column ofScalars(List<Value> values, Hints hints) {
    Set<Column> candidates = new LinkedHashSet<>(hints.stored());
    Set<Scalar.Kind> kinds = EnumSet.noneOf(Scalar.Kind.class);
    int scale = 0;
    for (Value value : values) {
      if (!(value instanceof Scalar scalar)) {
        return TextColumn.MIXED;
      }
      StandIn mark = StandIn.of(value);
      if (mark != null) {
        candidates.add(mark.column());
      }
      kinds.add(mark != null ? mark.column().kind() : scalar.scalarKind());
      scale = value instanceof DecimalValue exact ? Math.max(scale, exact.value().scale()) : scale;
    }
    if (prefersDoubles
        && kinds.contains(Scalar.Kind.DECIMAL)
        && values.stream().allMatch(value -> ScalarColumn.DOUBLE.misfitIn(value) == null)) {
      return ScalarColumn.DOUBLE;
    }
    for (Scalar.Kind kind : kinds) {
      candidates.add(usual(kind, scale));
    }
    candidates.add(ScalarColumn.STRING);
    Scalar.Kind declared = hints.declaredKind();
    boolean asDeclared =
        values.stream().allMatch(value -> ((Scalar) value).scalarKind() == declared);
    for (Column candidate : candidates) {
      if (candidate instanceof ScalarColumn column
          && (!asDeclared || column.kind() == declared)
          && values.stream().anyMatch(column::isOwn)
          && values.stream().allMatch(value -> column.misfitIn(value) == null)) {
        return column;
      }
    }
    return TextColumn.MIXED;
  }

  private static Column usual(Scalar.Kind kind, int scale) {
    return switch (kind) {
      case BOOL -> ScalarColumn.BOOLEAN;
      case INT -> ScalarColumn.INT64;
      case FLOAT -> ScalarColumn.DOUBLE;
      case DECIMAL ->
          scale <= ScalarColumn.MOST_DIGITS ? ScalarColumn.decimal(scale) : TextColumn.MIXED;
      case STRING -> ScalarColumn.STRING;
      case DATE -> ScalarColumn.DATE;
      case DATE_TIME -> ScalarColumn.LOCAL_MICROS;
      case INSTANT -> ScalarColumn.UTC_MICROS;
      case DURATION -> TextColumn.MIXED;
      case BYTES -> ScalarColumn.BYTES;
    };
  }

  /** In a rewrite, one odd value must not turn the values beside it into text. */
  private void refuseToTurnIntoText(List<Value> values, Hints hints) {
    Column old = hints.original();
    if (old == null
        || (old instanceof ScalarColumn scalar && scalar.kind() == Scalar.Kind.STRING)) {
      return;
    }
    Map<Boolean, Value> byFit = new LinkedHashMap<>();
    values.forEach(value -> byFit.putIfAbsent(isLike(old, value), value));
    Value odd = byFit.get(false);
    if (odd != null && byFit.containsKey(true)) {
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              (origin + ": rewriting it with " + Printer.brief(odd) + " would turn the column ")
                  + (Printer.quoted(hints.path()) + " into text"))
          .with(Note.HELP, "convert that value, or all the others, or write another file");
    }
  }

  private static boolean isLike(Column old, Value value) {
    if (old instanceof ScalarColumn) {
      return old.misfitIn(value) == null;
    }
    return old instanceof ListColumn ? value instanceof ListValue : value instanceof DataRecord;
  }

  private static void addUnlessNull(Value value, List<Value> values) {
    if (value != Empty.NULL) {
      values.add(value);
    }
  }
}
