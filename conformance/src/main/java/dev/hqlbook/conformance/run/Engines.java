package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.InProcessEngine;

/** Makes the engine that a configuration describes. */
public final class Engines {
  private Engines() {}

  /** A new engine, which the caller closes. */
  public static Engine open(EngineConfig config) {
    return switch (config.kind()) {
      case IN_PROCESS -> new InProcessEngine(config.environment());
      case COMMAND, PORT -> throw new BookException("command and port engines are not built yet");
    };
  }
}
