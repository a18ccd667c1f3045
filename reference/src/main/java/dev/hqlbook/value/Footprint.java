package dev.hqlbook.value;

/**
 * The places within values that hold a cell, and those that hold a number or a Bool. Where no cell
 * meets one of those, {@code ==} is the equality of keys and a plain hash table answers it.
 *
 * <p>Each place is one bit, chosen by the hash of its path. Places that share a bit cost only time.
 */
record Footprint(long cells, long scalars) {
  static final Footprint NONE = new Footprint(0, 0);

  static Footprint of(Value value) {
    return of(value, 0, 0);
  }

  private static Footprint of(Value wrapped, long path, int depth) {
    Value value = Some.unwrap(wrapped);
    if (value instanceof StringValue text) {
      return text.isCell() ? new Footprint(1L << path, 0) : NONE;
    } else if (Order.isNumber(value) || value instanceof BoolValue) {
      return new Footprint(0, 1L << path);
    } else if (value instanceof ResultValue result) {
      return of(result.content(), path, Equality.deeper(depth));
    }
    Footprint[] all = {NONE};
    if (Data.isList(value)) {
      long place = Hashes.mix(path + 1);
      for (Value item : ((Elements) value).toList()) {
        all[0] = all[0].plus(of(item, place++, Equality.deeper(depth)));
      }
    } else if (value instanceof RecordValue record) {
      all[0] = of(record.extras(), path, Equality.deeper(depth));
      for (int i = 0; i < record.def().fields().size(); i++) {
        Value name = new StringValue(record.def().fields().get(i).name());
        all[0] = all[0].plus(ofEntry(name, record.field(i), path, depth));
      }
    } else if (value instanceof Mapping mapping) {
      mapping.forEach((key, item) -> all[0] = all[0].plus(ofEntry(key, item, path, depth)));
    }
    return all[0];
  }

  private static Footprint ofEntry(Value key, Value item, long path, int depth) {
    return of(item, Hashes.mix(path + Hashes.FIRST.of(key)), Equality.deeper(depth));
  }

  Footprint plus(Footprint other) {
    return new Footprint(cells | other.cells, scalars | other.scalars);
  }

  /** Whether a cell on one side may stand where the other has a number or a Bool. */
  boolean meets(Footprint other) {
    return ((cells & other.scalars) | (scalars & other.cells)) != 0;
  }
}
