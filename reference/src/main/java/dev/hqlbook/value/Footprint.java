package dev.hqlbook.value;

/**
 * The places within values that hold a cell, and those that hold a number or a Bool. Where no cell
 * meets one of those, {@code ==} is the equality of keys and a plain hash table answers it.
 *
 * <p>Each place is one bit, chosen by the hash of its path. Places that share a bit cost only time.
 */
record Footprint(long cells, long scalars) {
  static final Footprint NONE = new Footprint(0, 0);
  private static final Footprint NUMBER = new Footprint(0, 1);

  static Footprint of(Value value) {
    return value instanceof IntValue ? NUMBER : of(value, 0, 0);
  }

  private static Footprint of(Value value, long path, int depth) {
    return switch (value.kind()) {
      case SCALAR -> ofScalar((Scalar) value, path);
      case SOME -> of(Some.unwrap(value), path, depth);
      case RESULT -> of(((ResultValue) value).content(), path, Equality.deeper(depth));
      case LIST -> ofList((Elements) value, path, depth);
      case MAPPING -> ofMapping((Mapping) value, path, depth);
      case RECORD -> ofRecord((RecordValue) value, path, depth);
      case ABSENT, UNIT, SET, STREAM, FUNCTION, OPAQUE -> NONE;
    };
  }

  private static Footprint ofScalar(Scalar scalar, long path) {
    return switch (scalar.scalarKind()) {
      case STRING -> Cells.isCell(scalar) ? new Footprint(1L << path, 0) : NONE;
      case INT, DECIMAL, FLOAT, BOOL -> new Footprint(0, 1L << path);
    };
  }

  private static Footprint ofList(Elements items, long path, int depth) {
    Footprint all = NONE;
    long place = Hashes.mix(path + 1);
    for (Value item : items.toList()) {
      all = all.plus(of(item, place++, Equality.deeper(depth)));
    }
    return all;
  }

  private static Footprint ofMapping(Mapping mapping, long path, int depth) {
    Footprint[] all = {NONE};
    mapping.forEach((key, item) -> all[0] = all[0].plus(ofEntry(key, item, path, depth)));
    return all[0];
  }

  private static Footprint ofRecord(RecordValue record, long path, int depth) {
    Footprint all = of(record.extras(), path, Equality.deeper(depth));
    for (int i = 0; i < record.def().fields().size(); i++) {
      Value name = new StringValue(record.def().fields().get(i).name());
      all = all.plus(ofEntry(name, record.field(i), path, depth));
    }
    return all;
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
