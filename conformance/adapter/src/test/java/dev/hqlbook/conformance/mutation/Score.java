package dev.hqlbook.conformance.mutation;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.DetectionStatus;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;

/**
 * Prints the share of mutants that an example killed, with Wilson's 95% interval. PIT's own figure
 * is kinder: it also counts a mutant whose JVM died or which did not load.
 */
public final class Score implements MutationResultListenerFactory, MutationResultListener {
  private static final double Z = 1.96;

  private final Map<DetectionStatus, Integer> counts = new EnumMap<>(DetectionStatus.class);

  @Override
  public String name() {
    return "score";
  }

  @Override
  public String description() {
    return "The share of mutants killed";
  }

  @Override
  public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
    return this;
  }

  @Override
  public void runStart() {}

  @Override
  public void handleMutationResult(ClassMutationResults results) {
    results.getMutations().forEach(result -> counts.merge(result.getStatus(), 1, Integer::sum));
  }

  @Override
  public void runEnd() {
    int size = counts.values().stream().mapToInt(Integer::intValue).sum();
    int killed = counts.getOrDefault(DetectionStatus.KILLED, 0);
    double middle = (killed + Z * Z / 2) / (size + Z * Z);
    double margin =
        Z * Math.sqrt((double) killed * (size - killed) / size + Z * Z / 4) / (size + Z * Z);
    System.out.printf(
        Locale.ROOT,
        "The book kills %d of %d mutants: %.1f%% (95%% interval %.1f%% to %.1f%%) %s%n",
        killed,
        size,
        100.0 * killed / size,
        100 * (middle - margin),
        100 * (middle + margin),
        counts);
  }
}
