package dev.hqlbook.conformance.engine;

import org.jspecify.annotations.Nullable;

/** A session that runs its live program itself, and keeps the rule of one at a time. */
public abstract class LiveSession<P extends LiveSession.Program> implements Session {
  /** A program that has been started. */
  public interface Program {
    /** Writes to its standard input. */
    void send(Bytes input);

    /** Ends its standard input. */
    void closeInput();

    /** Asks it to stop, as SIGTERM does. */
    void kill();
  }

  private @Nullable P live;

  /** Starts the engine's command, with its standard input open. */
  protected abstract P launchLive(Invocation invocation);

  /** {@link #settle} for this program. */
  protected abstract Progress settleLive(P program, Output expected, boolean untilExit);

  /** The live program, until {@link #settle} has reported its exit. */
  protected final @Nullable P running() {
    return live;
  }

  @Override
  public final void start(Invocation invocation) {
    if (live != null) {
      throw new EngineFailure(EngineFailure.Kind.PROTOCOL, "a live program is running already");
    }
    live = launchLive(invocation);
  }

  @Override
  public final void send(Bytes input) {
    live().send(input);
  }

  @Override
  public final void closeInput() {
    live().closeInput();
  }

  @Override
  public final void kill() {
    live().kill();
  }

  @Override
  public final Progress settle(Output expected, boolean untilExit) {
    Progress progress = settleLive(live(), expected, untilExit);
    if (progress.exited()) {
      live = null;
    }
    return progress;
  }

  private P live() {
    if (live == null) {
      throw new EngineFailure(EngineFailure.Kind.PROTOCOL, "no live program is running");
    }
    return live;
  }
}
