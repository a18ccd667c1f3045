package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.command.CommandEngine;
import dev.hqlbook.conformance.engine.command.CommandLine;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.conformance.engine.port.PortEngine;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.Words;
import java.util.List;

/** Makes the engine that a configuration describes. */
public final class Engines {
  private Engines() {}

  /** A new engine, which the caller closes. */
  public static Engine open(EngineConfig config) {
    String name = config.name();
    return switch (config.kind()) {
      case IN_PROCESS -> new InProcessEngine(config.environment());
      case PORT -> new PortEngine(name, command(config), config.environment());
      case COMMAND ->
          new CommandEngine(
              name.isEmpty() ? config.commandLine() : name, command(config), config.environment());
    };
  }

  private static CommandLine command(EngineConfig config) {
    List<String> words;
    try {
      words = Words.split(config.commandLine());
    } catch (CommandError e) {
      throw new BookException("in the engine's command, which no shell reads: " + e.getMessage());
    }
    if (words.isEmpty()) {
      throw new BookException("the engine's command is empty");
    }
    return new CommandLine(words, config.directory());
  }
}
