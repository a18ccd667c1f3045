package dev.hqlbook.value;

import dev.hqlbook.value.storage.Keys;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A map or a Data record. Either may stand where the type is Data. See {@code
 * book/language/data.md}.
 */
public sealed interface Mapping extends Value permits DataRecord, MapValue {
  /** How a mapping orders its keys and prints. */
  enum Flavor {
    /** Sorted String keys, printed as {@code {a: 1}}. */
    DATA,
    MAP,
    ORDERED_MAP,
    SORTED_MAP
  }

  Flavor flavor();

  int size();

  /** The value of {@code key}, or null. */
  @Nullable Value get(Value key);

  /** Gives each key with its value, in order. */
  void forEach(BiConsumer<Value, Value> action);

  /** As {@link #forEach}, but sorted Data gives its keys as they were read or added. */
  void forEachAsGiven(BiConsumer<Value, Value> action);

  /** Whether its keys are written in its own order, as a table's are, and not sorted. */
  default boolean isFixed() {
    return layout().fixed();
  }

  /** How its keys are ordered, and which of them are fields of a record type. Edits keep this. */
  Keys.Layout layout();

  /**
   * This mapping with its keys fixed in the order given, and {@code inner} applied to each value.
   */
  Mapping fixedAsGiven(UnaryOperator<Value> inner);

  /** What YAML said of it and its keys, which edits keep; null for nearly all. */
  @Nullable CollectionMarks marks();

  /** This mapping with other marks. */
  Mapping marked(@Nullable CollectionMarks marks);

  /**
   * A mapping with this entry too; a key that is there keeps its place. Logarithmic in the size.
   */
  Mapping with(Value key, Value value);

  /** A mapping without this key. Logarithmic in the size. */
  Mapping without(Value key);

  @Override
  default ValueKind kind() {
    return ValueKind.MAPPING;
  }
}
