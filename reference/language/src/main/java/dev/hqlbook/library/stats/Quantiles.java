package dev.hqlbook.library.stats;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Sorts numbers and interpolates between neighbours, for the median and other quantiles. See {@code
 * book/library/stats.md}.
 */
final class Quantiles {
  private final NumberKind kind;
  private final int last;
  private final IntFunction<Value> sorted;

  private Quantiles(NumberKind kind, List<Value> values) {
    this.kind = kind;
    this.last = values.size() - 1;
    this.sorted = sort(kind, values);
  }

  static Fold median(Call call, NumberKind kind) {
    return gathering(call, kind, Empty.NONE, all -> new Some(all.at(new DecimalValue(5, 1))));
  }

  static Fold quantile(Call call, NumberKind kind) {
    Value q = call.value(1);
    if (Order.exact(q).signum() < 0 || Order.exact(q).compareTo(BigDecimal.ONE) > 0) {
      throw call.invalid(
          1, "`quantile` needs a `q` from 0 to 1, and " + Printer.of(q) + " is outside it");
    }
    return gathering(call, kind, Empty.NONE, all -> new Some(all.at(q)));
  }

  static Fold cuts(Call call, NumberKind kind) {
    long parts = call.integer(1);
    if (parts < 2) {
      throw call.invalid(1, "`quantiles` needs a count of 2 or more, and " + parts + " is below 2");
    }
    return gathering(call, kind, ListValue.EMPTY, all -> all.divide(parts));
  }

  private static Fold gathering(
      Call call, NumberKind kind, Value ifEmpty, Function<Quantiles, Value> result) {
    return CallArguments.gathering(
        call, values -> values.isEmpty() ? ifEmpty : result.apply(new Quantiles(kind, values)));
  }

  /** Ints and Floats are sorted unboxed, which is several times as fast. */
  private static IntFunction<Value> sort(NumberKind kind, List<Value> values) {
    return switch (kind) {
      case INT -> {
        long[] ints = values.stream().mapToLong(value -> ((IntValue) value).value()).toArray();
        Arrays.sort(ints);
        yield i -> new IntValue(ints[i]);
      }
      case FLOAT -> {
        double[] floats = values.stream().mapToDouble(Order::nearest).toArray();
        Arrays.sort(floats);
        yield i -> new FloatValue(floats[i]);
      }
      case DECIMAL, DATA -> {
        BigDecimal[] decimals = values.stream().map(Order::exact).toArray(BigDecimal[]::new);
        Arrays.sort(decimals);
        yield i -> new DecimalValue(decimals[i]);
      }
    };
  }

  /** The quantile {@code q}, a Decimal or Float from 0 to 1. */
  private Value at(Value q) {
    if (kind == NumberKind.FLOAT) {
      double place = last * Order.nearest(q);
      int j = (int) place;
      return place == j
          ? value(j)
          : Arithmetic.finite(real(j) + (place - j) * (real(j + 1) - real(j)));
    }
    BigDecimal fraction =
        q instanceof FloatValue ? Order.exact(q).stripTrailingZeros() : Arithmetic.operand(q);
    BigDecimal place = BigDecimal.valueOf(last).multiply(fraction);
    int j = place.intValue();
    BigDecimal past = place.subtract(BigDecimal.valueOf(j));
    return past.signum() == 0
        ? value(j)
        : kind.result(exact(j).add(past.multiply(exact(j + 1).subtract(exact(j)))));
  }

  private Value divide(long parts) {
    Guard.requireElements(parts - 1);
    List<Value> cuts = new ArrayList<>();
    for (long i = 1; i < parts; i++) {
      Guard.poll();
      int j = (int) (i * last / parts);
      long past = i * last % parts;
      cuts.add(past == 0 ? value(j) : weighted(j, parts - past, past));
    }
    return new ListValue(cuts);
  }

  /** The weighted mean of the value at {@code j} and the next. */
  private Value weighted(int j, long low, long high) {
    if (kind == NumberKind.FLOAT) {
      double total = real(j) * (double) low + real(j + 1) * (double) high;
      return Arithmetic.finite(total / (double) (low + high));
    }
    BigDecimal total =
        exact(j)
            .multiply(BigDecimal.valueOf(low))
            .add(exact(j + 1).multiply(BigDecimal.valueOf(high)));
    return kind.quotient(total, BigDecimal.valueOf(low + high));
  }

  private Value value(int j) {
    return kind == NumberKind.FLOAT ? sorted.apply(j) : kind.result(exact(j));
  }

  private double real(int j) {
    return Order.nearest(sorted.apply(j));
  }

  private BigDecimal exact(int j) {
    return Arithmetic.operand(sorted.apply(j));
  }
}
