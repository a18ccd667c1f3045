package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.LiveSession;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.Workspace;
import dev.hqlbook.host.Wait;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session of the in-process engine. It drives processes, and moves the clock for them. */
final class MemorySession extends LiveSession<MemoryProcess> {
  private final MemoryMachine machine;
  private final Duration timeout;
  private final Map<String, String> environment;
  private final HeapBudget heap;
  private final Consumer<MemoryProcess> launcher;

  MemorySession(
      Setup setup,
      Map<String, String> environment,
      HeapBudget heap,
      Consumer<MemoryProcess> launcher) {
    this.heap = heap;
    this.machine = new MemoryMachine(setup.files());
    this.timeout = setup.timeout();
    this.environment = environment;
    this.launcher = launcher;
  }

  @Override
  public Workspace files() {
    return machine.disk().sandbox();
  }

  @Override
  public boolean filesUntouched() {
    return !machine.hasDisk();
  }

  @Override
  public Output run(Invocation invocation) {
    MemoryProcess process = prepare(invocation);
    process.closeInput();
    launcher.accept(process);
    finish(process, Deadline.after(timeout));
    return process.drain().output();
  }

  @Override
  protected MemoryProcess launchLive(Invocation invocation) {
    MemoryProcess process = prepare(invocation);
    launcher.accept(process);
    process.rest(Deadline.after(timeout));
    return process;
  }

  @Override
  protected Progress settleLive(MemoryProcess process, Output expected, boolean untilExit) {
    Deadline deadline = Deadline.after(timeout);
    process.wake();
    if (untilExit) {
      finish(process, deadline);
    } else {
      process.rest(deadline);
    }
    return process.drain();
  }

  @Override
  public void advance(Duration time) {
    long target = machine.now() + time.toMillis();
    MemoryProcess process = running();
    if (process != null) {
      Deadline deadline = Deadline.after(timeout);
      Wait wait = process.rest(deadline);
      while (wait != null && wait.deadline() <= target) {
        wait = fire(process, wait, deadline);
      }
    }
    machine.moveClockTo(target);
  }

  @Override
  public void limitDisk(long bytes) {
    machine.limitDisk(bytes);
  }

  @Override
  public void close() {
    MemoryProcess live = running();
    try {
      if (live != null) {
        live.kill();
        live.rest(Deadline.after(timeout));
      }
    } catch (EngineFailure e) {
      // The example is over and judged; how its program takes the end is no part of it.
    } finally {
      machine.close();
    }
  }

  private MemoryProcess prepare(Invocation invocation) {
    Map<String, String> variables = new TreeMap<>(environment);
    variables.putAll(invocation.environment());
    MemoryProcess process =
        new MemoryProcess(machine, heap, invocation, Collections.unmodifiableMap(variables));
    process.send(invocation.input());
    return process;
  }

  /** Waits for the exit, moving the clock to each time that the program waits for. */
  private void finish(MemoryProcess process, Deadline deadline) {
    for (Wait wait = process.rest(deadline); wait != null; wait = fire(process, wait, deadline)) {
      if (wait.deadline() == Wait.NEVER) {
        process.kill();
        process.rest(deadline);
        throw new EngineFailure(
            Kind.TIMEOUT,
            "it waits for a file that nothing will change; start it with `&`, end it with `kill`");
      }
    }
  }

  private @Nullable Wait fire(MemoryProcess process, Wait wait, Deadline deadline) {
    machine.moveClockTo(Math.max(machine.now(), wait.deadline()));
    process.wake();
    return process.rest(deadline);
  }
}
