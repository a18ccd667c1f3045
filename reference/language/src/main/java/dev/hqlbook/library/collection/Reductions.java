package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.Resolved;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.operator.DataNumbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Steps that fold a collection into one value with a function or an operator. See {@code
 * book/language/aggregates.md}.
 */
public final class Reductions {
  private static final String[] NUMBERS = {"Int", "Float", "Decimal"};

  /** Digits kept of a quotient on its way to a Float, well past the 17 that one holds. */
  private static final int QUOTIENT_DIGITS = 40;

  private Reductions() {}

  public static Family family() {
    Family family = new Family("Sums and folds");
    family
        .fold(
            "sum(values: Collection<$>): $",
            "The sum, or 0 if there are no elements.",
            call ->
                new PackedNumbers(folding(number(0, call.site().result()), Arithmetic.ADD::apply)))
        .over(NUMBERS);
    family
        .fold(
            "sum(values: Collection<Duration>): Duration",
            "The total length, or `PT0S` if there are no elements.",
            call -> folding(new DurationValue(Duration.ZERO), Reductions::addDurations))
        .is(Builtin.Trait.UNLISTED);
    family
        .fold(
            "product(values: Collection<$>): $",
            "The product, or 1 if there are no elements.",
            call -> folding(number(1, call.site().result()), Arithmetic.MULTIPLY::apply))
        .over(NUMBERS);
    String average = "The mean, or `none` if there are no elements.";
    family
        .fold(
            "average(values: Collection<$>): Option<Float>",
            average,
            call -> new Moments(false, false))
        .over("Int", "Float");
    family.fold(
        "average(values: Collection<Decimal>): Option<Decimal>", average, call -> decimalMean());
    family
        .fold(
            "variance(values: Collection<$>): Option<Float>",
            "The population variance, or `none` if there are no elements.",
            call -> new Moments(true, false))
        .over("Int", "Float");
    DataFolds.ofNumbers(
        family,
        "sum(values: Collection<$>): Decimal",
        "The sum of the numbers that Data or cells hold. What is absent is passed over.",
        call -> ofData(call, 0, Arithmetic.ADD));
    DataFolds.ofNumbers(
        family,
        "product(values: Collection<$>): Decimal",
        "The product of the numbers that Data or cells hold.",
        call -> ofData(call, 1, Arithmetic.MULTIPLY));
    DataFolds.ofNumbers(
        family,
        "average(values: Collection<$>): Option<Decimal>",
        "The mean of the numbers that Data or cells hold, or `none` if there are none.",
        call -> new Moments(false, true));
    DataFolds.ofNumbers(
        family,
        "variance(values: Collection<$>): Option<Decimal>",
        "The population variance of the numbers that Data or cells hold.",
        call -> new Moments(true, true));
    family
        .fold(
            "reduce<T, R>(values: Collection<T>, initial: R, by: (R, T) -> R): R",
            "Combines `initial` with each element in turn, from the left. A set folds only with"
                + " `+`, `*`, `min`, `max` or `union`.",
            call -> {
              StepFunction by = new StepFunction(call, 2);
              return folding(call.value(1), (total, value) -> by.apply(total, value, value));
            })
        .refinedBy(site -> requireOrder(site, 2));
    family
        .fold(
            "reduce<T>(values: Collection<T>, by: (T, T) -> T): Option<T>",
            "The same, starting from the first element; `none` if there are no elements.",
            call -> {
              StepFunction by = new StepFunction(call, 1);
              return fromFirst(by, (total, value) -> by.apply(total, value, value));
            })
        .refinedBy(site -> requireOrder(site, 1));
    family.builtins.forEach(fold -> fold.is(Builtin.Trait.COUNTS_REPEATS));
    family.markAll(Builtin.Trait.RESUMABLE, "sum", "product", "average", "variance", "reduce");
    return family;
  }

  /** A left fold. */
  static Fold folding(Value initial, BinaryOperator<Value> combine) {
    return new Fold() {
      private Value total = initial;

      @Override
      public boolean accept(Value value) {
        total = combine.apply(total, value);
        return true;
      }

      @Override
      public Value result() {
        return total;
      }
    };
  }

  /** A sum or product of numbers of any kind. Where its type is Data, it keeps their kind. */
  private static Fold ofData(Call call, int initial, Arithmetic operator) {
    Fold total = folding(new IntValue(initial), (a, b) -> DataNumbers.apply(operator, a, b));
    return new PackedNumbers(
        call.site().result().equals(Types.DATA)
            ? total
            : Fold.of(total, () -> DataNumbers.toDecimal(total.result())));
  }

  /** A left fold to an Option, in which {@code by} is not called for the first element. */
  static Fold fromFirst(StepFunction by, BinaryOperator<Value> combine) {
    return folding(
        Empty.NONE,
        (total, value) -> {
          if (total instanceof Some some) {
            return new Some(combine.apply(some.content(), value));
          }
          by.skip();
          return new Some(value);
        });
  }

  /** Rejects a fold over a Set, which has no order, unless its combiner ignores order. */
  private static Type requireOrder(CallSite site, int by) {
    // Joining strings is the one `+` whose operands may not change places.
    boolean ignoresOrder =
        site.resolved(by) instanceof Resolved.Combiner combiner
            && (combiner.ignoresRepeats()
                || (List.of("+", "*").contains(combiner.name())
                    && !combiner.type().equals(Types.STRING)));
    Type input = Types.withoutOption(site.type(0));
    if (!ignoresOrder && !input.isSubtypeOf(Types.SEQ.of(Types.ANY))) {
      String help =
          site.resolved(by) instanceof Resolved.Combiner combiner && combiner.name().equals("+")
              ? "`+` joins strings in the order in which they come"
              : "a set folds only with `+`, `*`, `min`, `max` or `union`";
      throw site.mismatch(
              "`reduce` needs values in a stable order, and " + input + " has none; sort it first",
              site.span())
          .with(Note.HELP, help);
    }
    return site.result();
  }

  private static Value number(int value, Type type) {
    if (Types.withoutOption(type).equals(Types.FLOAT)) {
      return new FloatValue(value);
    }
    return Types.withoutOption(type).equals(Types.DECIMAL)
        ? new DecimalValue(BigDecimal.valueOf(value))
        : new IntValue(value);
  }

  private static Value addDurations(Value total, Value next) {
    try {
      return new DurationValue(
          ((DurationValue) total).value().plus(((DurationValue) next).value()));
    } catch (ArithmeticException beyond64Bits) {
      throw TimeValue.outOfRange("sum");
    }
  }

  private static Fold decimalMean() {
    Fold sum = folding(new DecimalValue(BigDecimal.ZERO), Arithmetic.ADD::apply);
    long[] count = {0};
    return Fold.of(
        value -> {
          count[0]++;
          return sum.accept(value);
        },
        () ->
            count[0] == 0
                ? Empty.NONE
                : new Some(Arithmetic.DIVIDE.apply(sum.result(), new IntValue(count[0]))));
  }

  /** The mean or the variance from exact sums, so one pass neither overflows nor loses digits. */
  private static final class Moments implements Fold {
    private final boolean variance;
    private final boolean decimal;
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal squares = BigDecimal.ZERO;
    private long count;

    Moments(boolean variance, boolean decimal) {
      this.variance = variance;
      this.decimal = decimal;
    }

    @Override
    public boolean accept(Value value) {
      BigDecimal exact = Arithmetic.operand(value);
      count++;
      sum = sum.add(exact);
      if (variance) {
        squares = squares.add(exact.multiply(exact));
      }
      return true;
    }

    @Override
    public Value result() {
      if (count == 0) {
        return Empty.NONE;
      }
      BigDecimal n = BigDecimal.valueOf(count);
      BigDecimal above = variance ? n.multiply(squares).subtract(sum.multiply(sum)) : sum;
      BigDecimal below = variance ? n.multiply(n) : n;
      if (decimal) {
        return new Some(Arithmetic.decimal(DataNumbers.quotient(above, below)));
      }
      return new Some(
          Arithmetic.finite(above.divide(below, new MathContext(QUOTIENT_DIGITS)).doubleValue()));
    }

    @Override
    public Fold part() {
      Moments part = new Moments(variance, decimal);
      return Fold.of(
          part,
          () ->
              new ListValue(
                  List.of(
                      new IntValue(part.count),
                      new DecimalValue(part.sum),
                      new DecimalValue(part.squares))));
    }

    @Override
    public boolean merge(Value part) {
      List<Value> sums = ((ListValue) part).items();
      count += ((IntValue) sums.get(0)).value();
      sum = sum.add(((DecimalValue) sums.get(1)).value());
      squares = squares.add(((DecimalValue) sums.get(2)).value());
      return true;
    }
  }
}
