package dev.hqlbook.conformance.engine;

import java.util.Map;

/**
 * Supplies the engine that runs in the harness's own JVM. The harness finds it with {@link
 * java.util.ServiceLoader}, and so depends on no interpreter.
 */
public interface InProcessProvider {
  /** The in-process engine's name in reports, {@code book.toml} and {@code --engine}. */
  String ENGINE_NAME = "reference";

  /** A new engine, which gives every program these environment variables. The caller closes it. */
  Engine open(Map<String, String> environment);
}
