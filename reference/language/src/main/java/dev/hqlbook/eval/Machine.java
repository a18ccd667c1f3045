package dev.hqlbook.eval;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.types.Contract;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.convert.Rules;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The mutable state of a running program: its unfinished tees, and the code of its contracts'
 * rules.
 */
final class Machine implements Rules {
  /** The tees over streams that nothing has begun to consume, oldest first. */
  final Set<Branch> waiting = new LinkedHashSet<>();

  /** The branches that have threads, which must not outlive the run. */
  final Set<Handoff> handoffs = new LinkedHashSet<>();

  /** The passes of forks that are left open for a branch that may yet be read. */
  final Set<SharedPass> sharedPasses = new LinkedHashSet<>();

  /** The tee that was evaluated last. */
  @Nullable Branch latest;

  /** How many branches have begun and still want values. */
  int hungryBranches;

  /** How many calls of effectful built-ins have begun. */
  long effects;

  private final IdentityHashMap<Contract.Rule, RuleCode> rules = new IdentityHashMap<>();

  private @Nullable Dispatch dispatch;
  private Run run;

  Machine(Run run) {
    this.run = run;
  }

  Run run() {
    return run;
  }

  void start(Run next) {
    run = next;
    if (dispatch != null) {
      dispatch.dropWithdrawn();
    }
    Guard.resetCalls();
  }

  void define(Contract.Rule rule, RuleCode code) {
    rules.put(rule, code);
  }

  @Override
  public boolean holds(Contract.Rule rule, RecordValue record) {
    return Objects.requireNonNull(rules.get(rule)).holds(record);
  }

  /** The program's impls. It is made when a trait is first used. */
  Dispatch dispatch() {
    if (dispatch == null) {
      dispatch = new Dispatch();
    }
    return dispatch;
  }

  /**
   * Drains unconsumed tees, latest first, since draining one also feeds the earlier tees of its
   * pipeline.
   */
  void drainTees() {
    while (!waiting.isEmpty()) {
      List<Branch> left = new ArrayList<>(waiting);
      for (int i = left.size() - 1; i >= 0; i--) {
        left.get(i).drain();
      }
    }
    if (!sharedPasses.isEmpty()) {
      List.copyOf(sharedPasses).forEach(SharedPass::close);
      drainTees();
    }
  }

  void stop() {
    latest = null;
    waiting.clear();
    for (SharedPass pass : List.copyOf(sharedPasses)) {
      pass.abandon();
    }
    for (Handoff handoff : List.copyOf(handoffs)) {
      handoff.cancel();
    }
  }
}
