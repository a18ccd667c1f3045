package dev.hqlbook.conformance.engine.port;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import java.time.Duration;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * An engine behind a JSON-lines port ({@code book/harness/port.md}). It keeps a process for each
 * example that runs at once, and replaces any that breaks.
 */
public final class PortEngine implements Engine {
  private final String name;
  private final EngineCommand command;
  private final Map<String, String> environment;
  private final Set<PortProcess> all = ConcurrentHashMap.newKeySet();
  private final Deque<PortProcess> spare = new ConcurrentLinkedDeque<>();
  private volatile @Nullable Health health;

  private record Health(EngineInfo info, List<String> operations) {}

  /**
   * An engine whose processes start on first use.
   *
   * @param name what to call the engine; if empty, what it calls itself
   * @param environment variables to lay over the harness's own, for the port's process
   */
  public PortEngine(String name, EngineCommand command, Map<String, String> environment) {
    this.name = name;
    this.command = command;
    this.environment = Map.copyOf(environment);
  }

  @Override
  public EngineInfo info() {
    return health().info();
  }

  /** The operations that the engine says it answers. */
  public List<String> operations() {
    return health().operations();
  }

  @Override
  public Session open(Setup setup) {
    if (Collections.disjoint(setup.needs(), Features.OF_SESSIONS)) {
      return new RunOnlySession(setup, request -> run(request, setup.timeout()));
    }
    PortProcess process = take();
    return PortSession.open(process, setup, () -> release(process));
  }

  /** Sends a {@code run} request to any free process, since a run leaves no state behind. */
  private Message run(Message request, Duration timeout) {
    PortProcess process = take();
    try {
      Message reply = process.call(Operation.RUN, request, timeout);
      process.confirmSilenceAfter(Operation.RUN, timeout);
      return reply;
    } finally {
      release(process);
    }
  }

  /**
   * Starts a separate process, gives it these raw bytes as its input, and returns what it prints.
   */
  public Output converse(Bytes input, Duration timeout) {
    return command.run(environment, input, timeout);
  }

  @Override
  public void close() {
    all.forEach(this::retire);
  }

  private Health health() {
    Health known = health;
    while (known == null) {
      release(take());
      known = health;
    }
    return known;
  }

  private PortProcess take() {
    for (PortProcess next = spare.pollFirst(); next != null; next = spare.pollFirst()) {
      if (next.isRunning()) {
        return next;
      }
      retire(next);
    }
    PortProcess process = new PortProcess(command, environment);
    all.add(process);
    try {
      health = read(process.greet());
      return process;
    } catch (EngineFailure e) {
      retire(process);
      throw e;
    }
  }

  private Health read(Message reply) {
    String own = reply.has("name") ? reply.text("name") : String.join(" ", command.words());
    EngineInfo info =
        new EngineInfo(
            name.isEmpty() ? own : name,
            reply.has("version") ? reply.text("version") : "",
            reply.has("features") ? Set.copyOf(reply.strings("features")) : Set.of());
    return new Health(info, List.copyOf(reply.strings("operations")));
  }

  private void release(PortProcess process) {
    if (process.isClosed()) {
      all.remove(process);
    } else {
      spare.addFirst(process);
    }
  }

  private void retire(PortProcess process) {
    all.remove(process);
    process.close();
  }
}
