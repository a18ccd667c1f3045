package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.cli.Cli;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.InProcessProvider;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.host.Host;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.ToIntBiFunction;

/** The reference interpreter in this JVM, on a file system in memory and a virtual clock. */
public final class InProcessEngine implements Engine {
  private final ToIntBiFunction<List<String>, Host> command;
  private final Map<String, String> environment;
  private final HeapBudget heap;
  private final Deque<ProgramThread> spare = new ConcurrentLinkedDeque<>();

  /** The reference interpreter. */
  public InProcessEngine() {
    this(Map.of());
  }

  /** The reference interpreter, with more environment variables for every program. */
  public InProcessEngine(Map<String, String> environment) {
    this(Cli::run, environment);
  }

  /** Any command that turns arguments and a host into an exit status. */
  public InProcessEngine(
      ToIntBiFunction<List<String>, Host> command, Map<String, String> environment) {
    this(command, environment, new HeapBudget(HeapBudget.DEFAULT_BYTES));
  }

  InProcessEngine(
      ToIntBiFunction<List<String>, Host> command,
      Map<String, String> environment,
      HeapBudget heap) {
    this.heap = heap;
    this.command = command;
    this.environment = Map.copyOf(environment);
  }

  @Override
  public EngineInfo info() {
    String version = Cli.class.getPackage().getImplementationVersion();
    return new EngineInfo(
        InProcessProvider.ENGINE_NAME,
        version == null ? "" : version,
        Set.of(
            Features.LIVE,
            Features.IDLE,
            Features.CLOCK,
            Features.FAULTS,
            Features.SANDBOX,
            Features.EXTENDED,
            ProgramThread.CAPPED));
  }

  @Override
  public Session open(Setup setup) {
    return new MemorySession(setup, environment, heap, this::launch);
  }

  @Override
  public boolean sharesHeap() {
    return true;
  }

  private void launch(MemoryProcess process) {
    ProgramThread thread = spare.pollFirst();
    (thread == null ? ProgramThread.start(command, spare::addFirst) : thread).accept(process);
  }

  @Override
  public void close() {
    for (ProgramThread thread = spare.poll(); thread != null; thread = spare.poll()) {
      thread.retire();
    }
  }
}
