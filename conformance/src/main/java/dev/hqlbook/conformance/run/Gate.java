package dev.hqlbook.conformance.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Decides whether a run is good: all goes as the baseline says, no worse and no better.
 *
 * @param file the baseline's file, for messages; empty if there is none
 * @param gone whether an id that the run would have selected names no example
 */
public record Gate(Baseline baseline, String file, Predicate<String> gone) {
  /** The gate without a baseline, where every failure is new. */
  public static final Gate STRICT = new Gate(Baseline.EMPTY, "", id -> false);

  /** A line of the baseline that is no longer true. */
  public record Objection(String id, int line, String message) {}

  /** Whether this result alone fails the run. */
  public boolean rejects(Result result) {
    return result.verdict().kind().failed()
        ? !baseline.expects(result)
        : objection(result).isPresent();
  }

  /** Whether the run is good. */
  public boolean passes(List<Result> results) {
    return results.stream().noneMatch(this::rejects) && stale().isEmpty();
  }

  /** What the results say against the baseline itself. */
  public List<Objection> objections(List<Result> results) {
    List<Objection> all = new ArrayList<>();
    results.forEach(result -> objection(result).ifPresent(all::add));
    all.addAll(stale());
    return all;
  }

  private Optional<Objection> objection(Result result) {
    Baseline.Entry entry = baseline.entries().get(result.id());
    Verdict.Kind kind = result.verdict().kind();
    if (entry == null || kind == entry.kind() || kind == Verdict.Kind.SKIPPED) {
      return Optional.empty();
    }
    String now = kind.failed() ? "is now a " + kind.label() : "passes unexpectedly";
    return Optional.of(object(entry, "is listed as a " + entry.kind().label() + ", but " + now));
  }

  private List<Objection> stale() {
    return baseline.entries().values().stream()
        .filter(entry -> gone.test(entry.id()))
        .map(entry -> object(entry, "is listed, but no longer exists"))
        .toList();
  }

  private static Objection object(Baseline.Entry entry, String what) {
    return new Objection(entry.id(), entry.line(), entry.id() + " " + what);
  }
}
