package dev.hqlbook.value.convert;

import dev.hqlbook.types.Contract;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as one type, usually Data as a declared record. Any number of threads may share one.
 * See {@code book/io/typed-reads.md}.
 */
public final class TypedReader implements Opaque {
  enum Mode {
    /** A value is of the type already, or is refused. */
    EXACT,
    /** Data is read by its shape, but a leaf must be of exactly the kind. */
    DATA,
    /** As DATA, inside a record: a cell is parsed, and a Float or Decimal takes any number. */
    FIELD
  }

  private final Type type;
  private final Mode mode;

  /** A reader of documents as {@code type}. */
  public TypedReader(Type type) {
    this(type, Mode.FIELD);
  }

  TypedReader(Type type, Mode mode) {
    this.type = type;
    this.mode = mode;
  }

  public Type type() {
    return type;
  }

  /** The value as the type, or null if it does not read as it. It stops at the first fault. */
  public @Nullable Value tryRead(Value value, Rules rules) {
    return new DocumentRead(rules, new ArrayList<>(), false).read(value, type, mode);
  }

  /**
   * The value as the type, or null if it does not read as it.
   *
   * @param faults is given all that is wrong with the value, in order. A broken warning is among
   *     them even if the value reads.
   */
  public @Nullable Value read(Value value, Rules rules, List<Fault> faults) {
    return new DocumentRead(rules, faults, true).read(value, type, mode);
  }

  /**
   * Runs every rule of a record whose fields are sound, and returns whether it is accepted.
   *
   * @param faults is given each broken rule, warnings included
   */
  public static boolean meetsRules(RecordValue record, Rules rules, List<Fault> faults) {
    List<Contract.Rule> all = record.def().contract().rules();
    boolean accepted = true;
    for (int i = 0; i < all.size(); i++) {
      Contract.Rule rule = all.get(i);
      if (!rules.holds(rule, record)) {
        faults.add(Fault.broken(record.def(), rule));
        accepted &= rule.warns();
      }
    }
    return accepted;
  }

  @Override
  public String show() {
    return type.toString();
  }
}
