package dev.hqlbook.library.stats;

import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The moments of Ints or Decimals, from exact sums, so that nothing is rounded before the last
 * division or root. See {@code book/library/stats.md}.
 */
final class ExactMoments implements Moments {
  private static final int DECIMAL_DIGITS = 100;

  /** Digits kept of a root on its way to a Float, well past the 17 that one holds. */
  private static final int FLOAT_DIGITS = 36;

  private final NumberKind kind;
  private long count;
  private BigDecimal sumX = BigDecimal.ZERO;
  private BigDecimal sumY = BigDecimal.ZERO;
  private BigDecimal sumXx = BigDecimal.ZERO;
  private BigDecimal sumYy = BigDecimal.ZERO;
  private BigDecimal sumXy = BigDecimal.ZERO;

  ExactMoments(NumberKind kind) {
    this.kind = kind;
  }

  @Override
  public void add(Value value) {
    BigDecimal x = Arithmetic.operand(value);
    count++;
    sumX = sumX.add(x);
    sumXx = sumXx.add(x.multiply(x));
  }

  @Override
  public void add(Value first, Value second) {
    add(first);
    BigDecimal y = Arithmetic.operand(second);
    sumY = sumY.add(y);
    sumYy = sumYy.add(y.multiply(y));
    sumXy = sumXy.add(Arithmetic.operand(first).multiply(y));
  }

  @Override
  public @Nullable Value mean() {
    return quotient(sumX, BigDecimal.valueOf(count));
  }

  @Override
  public @Nullable Value variance(boolean sample) {
    return quotient(spread(sumXx, sumX, sumX), divisor(sample));
  }

  @Override
  public @Nullable Value deviation(boolean sample) {
    BigDecimal divisor = divisor(sample);
    int digits = kind == NumberKind.DECIMAL ? DECIMAL_DIGITS : FLOAT_DIGITS;
    return divisor.signum() == 0
        ? null
        : kind.result(root(spread(sumXx, sumX, sumX), divisor, digits));
  }

  @Override
  public @Nullable Value covariance() {
    return quotient(spread(sumXy, sumX, sumY), divisor(true));
  }

  @Override
  public @Nullable Value correlation() {
    BigDecimal joint = spread(sumXy, sumX, sumY);
    BigDecimal apart = spread(sumXx, sumX, sumX).multiply(spread(sumYy, sumY, sumY));
    return apart.signum() == 0
        ? null
        : Arithmetic.finite(
            joint.signum() * root(joint.multiply(joint), apart, FLOAT_DIGITS).doubleValue());
  }

  /** c·Σab − Σa·Σb, which is c² times the population covariance of a and b. */
  private BigDecimal spread(BigDecimal products, BigDecimal sumA, BigDecimal sumB) {
    return BigDecimal.valueOf(count).multiply(products).subtract(sumA.multiply(sumB));
  }

  private BigDecimal divisor(boolean sample) {
    return BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(sample ? count - 1 : count));
  }

  private @Nullable Value quotient(BigDecimal above, BigDecimal below) {
    return below.signum() == 0 ? null : kind.quotient(above, below);
  }

  /**
   * The square root of {@code above / below}: exact if it terminates, and otherwise correctly
   * rounded. It works in integers, since dividing first would round twice.
   */
  private static BigDecimal root(BigDecimal above, BigDecimal below, int digits) {
    int scale = Math.max(above.scale(), below.scale());
    BigInteger numerator = above.setScale(scale).unscaledValue();
    BigInteger denominator = below.setScale(scale).unscaledValue();
    // A root that terminates has fewer places than half the denominator's bits.
    int places = digits + 1 + denominator.bitLength() / 2;
    BigInteger[] division =
        numerator.multiply(BigInteger.TEN.pow(2 * places)).divideAndRemainder(denominator);
    BigInteger[] root = division[0].sqrtAndRemainder();
    BigDecimal cut = new BigDecimal(root[0], places);
    if (division[1].signum() == 0 && root[1].signum() == 0) {
      return cut.stripTrailingZeros();
    }
    // A further digit stands for all that was cut off, so that it cannot round as a tie.
    return cut.add(BigDecimal.valueOf(1, places + 1))
        .round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }
}
