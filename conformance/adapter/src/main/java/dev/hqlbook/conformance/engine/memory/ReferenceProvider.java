package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.InProcessProvider;
import java.util.Map;

/** Offers the reference interpreter to the harness as its in-process engine. */
public final class ReferenceProvider implements InProcessProvider {
  @Override
  public Engine open(Map<String, String> environment) {
    return new InProcessEngine(environment);
  }
}
