package dev.hqlbook;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of one run of a {@link Program}. Its files are closed by now. It never changes. */
public final class Outcome {
  enum Ending {
    COMPLETE,
    /** It reached its end, past failures that the caller asked to collect. */
    RECOVERED,
    FAILED,
    STOPPED
  }

  private final Ending ending;
  private final @Nullable Object value;
  private final List<Diagnostic> diagnostics;

  Outcome(Ending ending, @Nullable Object value, List<Diagnostic> diagnostics) {
    this.ending = ending;
    this.value = value;
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** Whether the program ran to its end with no failure at all. */
  public boolean ok() {
    return ending == Ending.COMPLETE;
  }

  /** Whether the host, or an interrupt, asked the program to stop. */
  public boolean stopped() {
    return ending == Ending.STOPPED;
  }

  /** The run's failures and warnings: of those that it went on past, only the first 10,000. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /**
   * The result as plain Java: Long, BigDecimal, Double, String, Boolean, or an unmodifiable List,
   * Set or Map of those. It is null for {@code none} and for a program with no result. Under {@link
   * Settings.Builder#collect} it lacks the elements that failed.
   *
   * @throws HqlException if the run failed or was stopped
   */
  public @Nullable Object value() {
    return switch (ending) {
      case COMPLETE, RECOVERED -> value;
      case FAILED -> throw HqlException.of(diagnostics);
      case STOPPED -> throw new HqlException("the program was stopped", diagnostics);
    };
  }

  /**
   * The {@link #value}, which must be of this class and so not null.
   *
   * @throws ClassCastException if it is something else
   */
  public <T> T value(Class<T> type) {
    Object result = value();
    if (result == null) {
      throw new ClassCastException("the result is none, not a " + type.getName());
    }
    return type.cast(result);
  }
}
