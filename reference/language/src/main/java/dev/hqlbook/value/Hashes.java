package dev.hqlbook.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * 64-bit hashes of values, in which every bit of a value reaches every bit of its hash. They are
 * the same in every run. Values that are {@link Equality#same} have the same hash.
 */
class Hashes {
  /** Independent hashes. Values made to collide under one are told apart by the next. */
  static final Hashes FIRST = new Hashes(1);

  static final Hashes SECOND = new Hashes(2);
  static final Hashes THIRD = new Hashes(3);

  // What the hash of each shape of value starts from.
  private final long text;
  private final long whole;
  private final long fraction;
  private final long list;
  private final long set;
  private final long map;
  private final long result;
  private final long other;

  Hashes(long seed) {
    text = mix(mix(seed) + 1);
    whole = mix(text);
    fraction = mix(whole);
    list = mix(fraction);
    set = mix(list);
    map = mix(set);
    result = mix(map);
    other = mix(result);
  }

  /** The finalizer of SplitMix64. */
  static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  final long of(Value wrapped) {
    Value value = Some.unwrap(wrapped);
    // Most keys are strings or Ints, which are quicker to find by class than by kind.
    if (value instanceof StringValue string) {
      return ofString(string);
    }
    return value instanceof IntValue ? ofNumber(value) : of(value, 0);
  }

  private long of(Value value, int depth) {
    return switch (value.kind()) {
      case SCALAR -> ofScalar((Scalar) value);
      case ABSENT -> mix(other);
      case UNIT -> mix(other + 3);
      case SOME -> of(Some.unwrap(value), depth);
      case RESULT -> ofResult((ResultValue) value, depth);
      case LIST -> ofList((Elements) value, depth);
      case SET -> ofSet((SetValue) value, depth);
      case MAPPING -> mix(ofEntries((Mapping) value, depth));
      case RECORD -> ofRecord((RecordValue) value, depth);
      case STREAM, FUNCTION, OPAQUE -> mix(other + value.hashCode());
    };
  }

  private long ofScalar(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING -> ofString((StringValue) scalar);
      case INT, DECIMAL, FLOAT -> ofNumber(scalar);
      case BYTES -> ofBytes(((BytesValue) scalar).value());
      case DATE, DATE_TIME, INSTANT, DURATION -> ofTime((TimeValue) scalar);
      case BOOL -> mix(other + (scalar == BoolValue.TRUE ? 1 : 2));
    };
  }

  private long ofBytes(byte[] octets) {
    long hash = mix(other + 5);
    long word = 0;
    for (int i = 0; i < octets.length; i++) {
      word = (word << Byte.SIZE) | Byte.toUnsignedLong(octets[i]);
      if (i % Long.BYTES == Long.BYTES - 1) {
        hash = mix(hash + word);
        word = 0;
      }
    }
    return mix(mix(hash + word) + octets.length);
  }

  private long ofTime(TimeValue time) {
    return mix(mix(mix(other + 4) + time.seconds()) + time.nanos());
  }

  private long ofResult(ResultValue outcome, int depth) {
    long side = mix(result + (outcome.ok() ? 1 : 2));
    return mix(side + of(outcome.content(), Equality.deeper(depth)));
  }

  private long ofList(Elements items, int depth) {
    long hash = list;
    for (Value item : items.toList()) {
      hash = mix(hash + of(item, Equality.deeper(depth)));
    }
    return hash;
  }

  private long ofSet(SetValue values, int depth) {
    long sum = set;
    for (Key member : values.members()) {
      sum += of(member.value(), Equality.deeper(depth));
    }
    return mix(sum);
  }

  /** The hash of the Data record that the declared record equals. */
  private long ofRecord(RecordValue record, int depth) {
    if (record.ownEquality(record) != null) {
      return ofOwnEquality();
    }
    long sum = ofEntries(record.extras(), depth);
    for (int i = 0; i < record.def().fields().size(); i++) {
      sum += ofEntry(new StringValue(record.def().fields().get(i).name()), record.field(i), depth);
    }
    return mix(sum);
  }

  /** The one hash of all records with an {@code impl Eq}, any two of which may be equal. */
  long ofOwnEquality() {
    return mix(other + 4);
  }

  /** Whether the value is or holds a record with an {@code impl Eq}. */
  static boolean holdsOwnEquality(Value value) {
    boolean[] found = {false};
    new Hashes(0) {
      @Override
      long ofOwnEquality() {
        found[0] = true;
        return 0;
      }
    }.of(value);
    return found[0];
  }

  private long ofEntries(Mapping mapping, int depth) {
    long[] sum = {map};
    mapping.forEach((key, item) -> sum[0] += ofEntry(key, item, depth));
    return sum[0];
  }

  private long ofEntry(Value key, Value item, int depth) {
    int below = Equality.deeper(depth);
    return mix(mix(of(key, below)) + of(item, below));
  }

  long ofString(StringValue string) {
    String chars = string.value();
    long hash = text;
    long word = 0;
    for (int i = 0; i < chars.length(); i++) {
      word = (word << Character.SIZE) | chars.charAt(i);
      if (i % 4 == 3) {
        hash = mix(hash + word);
        word = 0;
      }
    }
    return mix(mix(hash + word) + chars.length());
  }

  long ofNumber(Value number) {
    if (number instanceof IntValue integer) {
      return ofInt(integer.value());
    }
    BigDecimal exact = Order.exact(number).stripTrailingZeros();
    boolean isInt = exact.scale() <= 0 && exact.toBigInteger().bitLength() < Long.SIZE;
    return isInt ? ofInt(exact.longValue()) : ofDigits(exact.unscaledValue(), exact.scale());
  }

  /** Hashes an Int. Consecutive ones get consecutive high halves, for locality in a hash table. */
  private long ofInt(long value) {
    long high = mix(fraction + (value >>> 10)) + (value & 1023);
    return (high << Integer.SIZE) | (mix(whole + value) >>> Integer.SIZE);
  }

  final long ofDigits(BigInteger digits, int scale) {
    long hash = mix(fraction + scale);
    for (int bit = 0; bit <= digits.bitLength(); bit += Long.SIZE) {
      hash = mix(hash + digits.shiftRight(bit).longValue());
    }
    return hash;
  }
}
