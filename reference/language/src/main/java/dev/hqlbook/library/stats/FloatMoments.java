package dev.hqlbook.library.stats;

import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import org.jspecify.annotations.Nullable;

/**
 * The moments of Floats by Welford's method, which keeps its precision when the spread is small
 * beside the mean. See {@code book/library/stats.md}.
 */
final class FloatMoments implements Moments {
  private long count;
  private double meanX;
  private double meanY;
  private double squaresX;
  private double squaresY;
  private double products;

  @Override
  public void add(Value value) {
    double x = ((FloatValue) value).value();
    double dx = x - meanX;
    meanX += dx / (double) ++count;
    squaresX += dx * (x - meanX);
  }

  @Override
  public void add(Value first, Value second) {
    double dx = ((FloatValue) first).value() - meanX;
    add(first);
    double y = ((FloatValue) second).value();
    double dy = y - meanY;
    meanY += dy / (double) count;
    squaresY += dy * (y - meanY);
    products += dx * (y - meanY);
  }

  @Override
  public @Nullable Value mean() {
    return count == 0 ? null : Arithmetic.finite(meanX);
  }

  @Override
  public @Nullable FloatValue variance(boolean sample) {
    return averaged(squaresX, sample);
  }

  @Override
  public @Nullable Value deviation(boolean sample) {
    FloatValue variance = variance(sample);
    return variance == null ? null : Arithmetic.finite(Math.sqrt(variance.value()));
  }

  @Override
  public @Nullable Value covariance() {
    return averaged(products, true);
  }

  @Override
  public @Nullable Value correlation() {
    if (count < 2 || squaresX == 0 || squaresY == 0) {
      return null;
    }
    // Their product can overflow or underflow where its root does not, and the result would be 0.
    double product = squaresX * squaresY;
    double scale =
        Double.isFinite(product) && product >= Double.MIN_NORMAL
            ? Math.sqrt(product)
            : Math.sqrt(squaresX) * Math.sqrt(squaresY);
    return Arithmetic.finite(products / Arithmetic.finite(scale).value());
  }

  private @Nullable FloatValue averaged(double total, boolean sample) {
    long divisor = sample ? count - 1 : count;
    return divisor < 1 ? null : Arithmetic.finite(total / (double) divisor);
  }
}
