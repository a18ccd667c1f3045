package dev.hqlbook.value;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.text.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the positions of values by {@code ==}, without going through them all.
 *
 * <p>With cells {@code ==} is not transitive: the cells {@code 7} and {@code 07} differ, and both
 * equal 7. So where cells meet numbers, a coarse hash proposes candidates and {@code ==} decides.
 */
public final class EqualityIndex {
  /** Hashes text as the number or Bool that it could be, under any decimal mark. */
  private static final Hashes COARSE =
      new Hashes(0) {
        @Override
        long ofString(StringValue text) {
          Value scalar = Cells.toNumber(text.value(), Notation.POINT);
          scalar = scalar != null ? scalar : Cells.toNumber(text.value(), Notation.COMMA);
          scalar = scalar != null ? scalar : Cells.toBool(text);
          return scalar != null ? of(scalar) : super.ofString(text);
        }

        /** The two readings of {@code 1.250} are three places apart. */
        @Override
        long ofNumber(Value number) {
          BigDecimal exact = Order.exact(number).stripTrailingZeros();
          return ofDigits(exact.unscaledValue(), Math.floorMod(exact.scale(), 3));
        }
      };

  /** Tells a cell from a String of the same text, and from a cell of another notation. */
  private static final Hashes FINE =
      new Hashes(0) {
        @Override
        long ofString(StringValue text) {
          return mix(super.ofString(text) + text.origin().hashCode());
        }
      };

  private final List<Value> values;
  private final Footprint footprint;

  // Each table is made when a search first needs it, on any thread.
  private volatile @Nullable Map<Key, List<Integer>> byKey;

  /** Under each hash, the positions in groups of values that {@code ==} cannot tell apart. */
  private volatile @Nullable Map<Long, List<List<Integer>>> byCoarseHash;

  /** Takes ownership of {@code values}. An absent one is never found. */
  public EqualityIndex(List<Value> values) {
    this.values = values;
    Footprint all = Footprint.NONE;
    for (Value value : values) {
      all = all.plus(Footprint.of(value));
    }
    this.footprint = all;
  }

  /** A hash that two values share if they are {@code ==}. It is the same in every run. */
  public static long hashOf(Value value) {
    return COARSE.of(value);
  }

  /** The positions of the values that equal this one, in ascending order. */
  public List<Integer> positionsOf(Value wanted) {
    if (!footprint.meets(Footprint.of(wanted))) {
      return byKey().getOrDefault(new Key(wanted), List.of());
    }
    List<Integer> found = List.of();
    for (List<Integer> alike : byCoarseHash().getOrDefault(COARSE.of(wanted), List.of())) {
      if (Equality.equal(wanted, values.get(alike.get(0)))) {
        found = found.isEmpty() ? alike : joined(found, alike);
      }
    }
    return found;
  }

  private static List<Integer> joined(List<Integer> some, List<Integer> more) {
    List<Integer> all = new ArrayList<>(some);
    all.addAll(more);
    Collections.sort(all);
    return all;
  }

  private Map<Key, List<Integer>> byKey() {
    if (byKey == null) {
      byKey = grouped();
    }
    return byKey;
  }

  private Map<Key, List<Integer>> grouped() {
    // Sized and filled for keys that are all distinct, as those of a join usually are.
    Map<Key, List<Integer>> groups = new HashMap<>(values.size() + values.size() / 3 + 1);
    for (int i = 0; i < values.size(); i++) {
      Guard.poll();
      if (!Some.isAbsent(values.get(i))) {
        groups.merge(new Key(values.get(i)), List.of(i), EqualityIndex::appended);
      }
    }
    return groups;
  }

  private static List<Integer> appended(List<Integer> earlier, List<Integer> last) {
    List<Integer> all = earlier.size() == 1 ? new ArrayList<>(earlier) : earlier;
    all.add(last.get(0));
    return all;
  }

  private Map<Long, List<List<Integer>>> byCoarseHash() {
    if (byCoarseHash == null) {
      Map<Long, List<List<Integer>>> table = new HashMap<>();
      grouped()
          .forEach(
              (key, positions) ->
                  table
                      .computeIfAbsent(COARSE.of(key.value()), unseen -> new ArrayList<>(1))
                      .addAll(byOrigin(positions)));
      byCoarseHash = table;
    }
    return byCoarseHash;
  }

  private List<List<Integer>> byOrigin(List<Integer> positions) {
    Guard.poll();
    if (positions.size() == 1) {
      return List.of(positions);
    }
    Map<Long, List<Integer>> groups = new HashMap<>();
    for (int position : positions) {
      long origins = FINE.of(values.get(position));
      groups.computeIfAbsent(origins, unseen -> new ArrayList<>()).add(position);
    }
    return List.copyOf(groups.values());
  }

  /**
   * The places within values that hold a cell, and those that hold a number or a Bool. Where no
   * cell meets one of those, {@code ==} is the equality of keys and a plain hash table answers it.
   *
   * <p>Each place is one bit, chosen by the hash of its path. Places that share a bit cost only
   * time.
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
        case BYTES, DATE, DATE_TIME, INSTANT, DURATION -> NONE;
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
}
