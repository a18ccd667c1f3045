package dev.hqlbook.conformance;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Gives a quick, seeded property a longer search with {@code -Dfuzz.rounds=N -Dfuzz.seed=N}. */
public final class Fuzzing implements AroundPropertyHook {
  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    if (System.getProperty("fuzz.rounds") != null) {
      context.attributes().setTries(Integer.getInteger("fuzz.rounds"));
    }
    if (System.getProperty("fuzz.seed") != null) {
      context.attributes().setSeed(System.getProperty("fuzz.seed"));
    }
    return property.execute();
  }
}
