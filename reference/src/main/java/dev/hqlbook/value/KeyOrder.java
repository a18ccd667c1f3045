package dev.hqlbook.value;

import dev.hqlbook.host.Guard;
import java.util.ArrayList;
import java.util.List;

/**
 * Fixes the keys of records in the order in which they were given, so that output does not sort.
 */
public final class KeyOrder {
  private KeyOrder() {}

  /** An equal value whose keys, at every depth, are written as they were read or added. */
  public static Value kept(Value value) {
    if (value instanceof DataRecord record) {
      return record.fixedAsGiven(KeyOrder::kept);
    } else if (value instanceof MapValue map) {
      return map.fixedAsGiven(KeyOrder::kept);
    } else if (value instanceof RecordValue record) {
      return record.fixedAsGiven(KeyOrder::kept);
    } else if (value instanceof Some some) {
      return new Some(kept(some.content()));
    } else if (value instanceof ResultValue result) {
      return new ResultValue(result.ok(), kept(result.content()));
    } else if (value instanceof Flow flow) {
      return flow.through(
          new Stage() {
            @Override
            public Receiver into(Receiver next) {
              return element -> next.accept(kept(element));
            }

            @Override
            public List<String> columns() {
              return flow.columns();
            }
          });
    } else if (value instanceof Elements elements && !elements.toList().isEmpty()) {
      List<Value> all = new ArrayList<>();
      for (Value element : elements.toList()) {
        Guard.poll();
        all.add(kept(element));
      }
      return value instanceof SetValue ? SetValue.of(all) : Marks.listLike(value, all);
    }
    return value;
  }
}
