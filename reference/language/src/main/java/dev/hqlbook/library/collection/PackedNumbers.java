package dev.hqlbook.library.collection;

import dev.hqlbook.format.Encoded;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fold of numbers whose parts hold them as nine bytes each. A sum cannot be split, since Floats
 * round, and Ints overflow, by the order of their addition. So its parts wait to be added in turn.
 */
record PackedNumbers(Fold fold) implements Fold {
  private static final int WIDTH = 1 + Long.BYTES;

  // A Decimal's tag is its scale.
  private static final byte INT = -1;
  private static final byte FLOAT = -2;

  /** A long holds any number of this many digits. */
  private static final int LONG_DIGITS = 18;

  @Override
  public boolean accept(Value value) {
    return fold.accept(value);
  }

  @Override
  public Value result() {
    return fold.result();
  }

  /** Its result is Bytes, or a list of those and of the numbers from one that does not fit on. */
  @Override
  public Fold part() {
    return new Part();
  }

  @Override
  public boolean merge(Value part) {
    if (part instanceof ListValue both) {
      return merge(both.items().get(0)) && fold.merge(both.items().get(1));
    }
    ByteBuffer numbers = ByteBuffer.wrap(((BytesValue) part).value());
    while (numbers.hasRemaining()) {
      byte tag = numbers.get();
      long bits = numbers.getLong();
      fold.accept(
          switch (tag) {
            case INT -> new IntValue(bits);
            case FLOAT -> new FloatValue(Double.longBitsToDouble(bits));
            default -> new DecimalValue(bits, tag);
          });
    }
    return true;
  }

  private final class Part implements Fold {
    private ByteBuffer packed = ByteBuffer.allocate(WIDTH);
    private @Nullable Fold rest;

    @Override
    public boolean accept(Value value) {
      if (rest == null && pack(value)) {
        return true;
      }
      rest = rest == null ? fold.part() : rest;
      return rest.accept(value);
    }

    private boolean pack(Value value) {
      return value instanceof Scalar scalar
          && switch (scalar.scalarKind()) {
            case INT -> put(INT, ((IntValue) scalar).value());
            case FLOAT -> put(FLOAT, Double.doubleToRawLongBits(((FloatValue) scalar).value()));
            case DECIMAL -> pack(((DecimalValue) scalar).value());
            case STRING, BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION -> false;
          };
    }

    private boolean pack(BigDecimal exact) {
      return exact.precision() <= LONG_DIGITS
          && exact.scale() >= 0
          && exact.scale() <= Byte.MAX_VALUE
          && put((byte) exact.scale(), exact.scaleByPowerOfTen(exact.scale()).longValue());
    }

    private boolean put(byte tag, long bits) {
      if (!packed.hasRemaining()) {
        Encoded.requireRoom(packed.capacity());
        packed = ByteBuffer.allocate(4 * packed.capacity()).put(packed.flip());
      }
      packed.put(tag).putLong(bits);
      return true;
    }

    @Override
    public Value result() {
      Value bytes = new BytesValue(Arrays.copyOf(packed.array(), packed.position()));
      return rest == null ? bytes : new ListValue(List.of(bytes, rest.result()));
    }
  }
}
