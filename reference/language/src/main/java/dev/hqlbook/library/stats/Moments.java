package dev.hqlbook.library.stats;

import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Summarises numbers, or pairs of them, in one pass and constant memory. Each statistic is null if
 * it is undefined, as a mean of no values is. See {@code book/library/stats.md}.
 */
interface Moments {
  void add(Value x);

  void add(Value x, Value y);

  @Nullable Value mean();

  /** The variance of a sample, or else of a population. */
  @Nullable Value variance(boolean sample);

  /** The square root of {@link #variance}. */
  @Nullable Value deviation(boolean sample);

  @Nullable Value covariance();

  @Nullable Value correlation();
}
