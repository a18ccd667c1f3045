package dev.hqlbook.conformance.engine.command;

import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An engine that starts a new process for each command, in a temporary directory ({@code
 * book/harness/engines.md}).
 */
public final class CommandEngine implements Engine {
  /** The variables that a program inherits from the user. Windows needs {@code SystemRoot}. */
  private static final List<String> KEPT = List.of("PATH", "JAVA_HOME", "SystemRoot");

  private final String name;
  private final EngineCommand command;
  private final Map<String, String> environment = new HashMap<>();

  /** Runs {@code command} in place of the book's, with these variables beside the fixed ones. */
  public CommandEngine(String name, EngineCommand command, Map<String, String> environment) {
    this.name = name;
    this.command = command;
    for (String variable : KEPT) {
      this.environment.computeIfAbsent(variable, System::getenv);
    }
    this.environment.putAll(environment);
  }

  @Override
  public EngineInfo info() {
    // A mistyped command is better said once, here, than by every example.
    command.executable(environment);
    return new EngineInfo(name, "", Set.of(Features.LIVE, Features.PROGRAMS));
  }

  @Override
  public Session open(Setup setup) {
    return CommandSession.open(command, environment, setup);
  }

  @Override
  public void close() {}
}
