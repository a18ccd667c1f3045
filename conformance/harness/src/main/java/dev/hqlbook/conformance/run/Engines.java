package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.InProcessProvider;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.command.CommandEngine;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import dev.hqlbook.conformance.engine.port.PortEngine;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Makes the engine that a configuration describes. */
public final class Engines {
  private static final String NO_PROVIDER =
      "the engine `"
          + InProcessProvider.ENGINE_NAME
          + "` is not on the class path; add the dependency dev.hqlbook:hql-conformance, or name another engine as `default-engine` in book.toml";

  private Engines() {}

  /** A new engine, which the caller closes. */
  public static Engine open(EngineConfig config) {
    String name = config.name();
    return switch (config.kind()) {
      case IN_PROCESS -> new Named(name, inProcess(config.environment()));
      case PORT -> new PortEngine(name, command(config), config.environment());
      case COMMAND ->
          new CommandEngine(
              name.isEmpty() ? config.commandLine() : name, command(config), config.environment());
    };
  }

  /**
   * A new in-process engine, from the first {@link InProcessProvider} on the class path.
   *
   * @throws BookException if there is none
   */
  public static Engine inProcess(Map<String, String> environment) {
    return ServiceLoader.load(InProcessProvider.class)
        .findFirst()
        .orElseThrow(() -> new BookException(NO_PROVIDER))
        .open(environment);
  }

  private static EngineCommand command(EngineConfig config) {
    List<String> words;
    try {
      words = ShellWords.split(config.commandLine());
    } catch (CommandError e) {
      throw new BookException("in the engine's command, which no shell reads: " + e.getMessage());
    }
    if (words.isEmpty()) {
      throw new BookException("the engine's command is empty");
    }
    return new EngineCommand(words, config.directory());
  }

  /** An engine under the name that the book gives it. */
  private record Named(String name, Engine engine) implements Engine {
    @Override
    public EngineInfo info() {
      EngineInfo own = engine.info();
      return new EngineInfo(name.isEmpty() ? own.name() : name, own.version(), own.features());
    }

    @Override
    public Session open(Setup setup) {
      return engine.open(setup);
    }

    @Override
    public boolean sharesHeap() {
      return engine.sharesHeap();
    }

    @Override
    public void close() {
      engine.close();
    }
  }
}
