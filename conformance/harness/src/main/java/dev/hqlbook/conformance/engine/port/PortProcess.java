package dev.hqlbook.conformance.engine.port;

import dev.hqlbook.conformance.engine.Deadline;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import dev.hqlbook.conformance.engine.command.OutputTail;
import dev.hqlbook.conformance.port.JsonlPort;
import dev.hqlbook.conformance.port.Packets;
import dev.hqlbook.conformance.port.PortError;
import dev.hqlbook.conformance.port.Reply;
import dev.hqlbook.conformance.process.ExitCleanup;
import dev.hqlbook.conformance.process.ScratchDirectory;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** One process of a port engine, whose replies come as messages or as {@link EngineFailure}. */
final class PortProcess {
  /** Extra time after the timeout, in which an engine can report the timeout itself. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final ScratchDirectory temporary;
  private final OutputTail errors = new OutputTail();
  private final JsonlPort port;
  private volatile boolean closed;

  PortProcess(EngineCommand command, Map<String, String> environment) {
    JsonlPort.Builder builder = JsonlPort.builder(command.executable(environment));
    try {
      temporary = ScratchDirectory.create();
    } catch (IOException e) {
      ExitCleanup.holdIfExiting();
      throw new EngineFailure(Kind.CRASH, "cannot make a temporary directory: " + e);
    }
    // A killed adapter cannot remove its temporary files, so they go where the harness can.
    Map<String, String> variables = new HashMap<>(Map.of("TMPDIR", temporary.path().toString()));
    variables.putAll(environment);
    port =
        builder
            .arguments(command.arguments())
            .directory(command.directory())
            .environment(variables)
            .errorsTo(errors)
            .reportingIdleExits()
            .name("engine")
            .build();
  }

  /** Starts the program and asks who it is, so that no example's time pays for the start. */
  Message greet() {
    Message health = call(Operation.HEALTH, Message.empty(), JsonlPort.DEFAULT_TIMEOUT);
    long protocol = health.number("protocol", Integer.MAX_VALUE);
    if (protocol != Packets.VERSION) {
      throw broken(Kind.PROTOCOL, "the engine speaks protocol " + protocol + ", not 1");
    }
    return health;
  }

  boolean isRunning() {
    return port.isRunning();
  }

  boolean isClosed() {
    return closed;
  }

  Message call(Operation operation, Message payload, Duration timeout) {
    return data(operation, request(operation, payload, timeout), timeout);
  }

  /** As {@link #call}, for an operation that may fail for a reason of the file system's. */
  Message callOnFiles(Operation operation, Message payload, Duration timeout) throws IOException {
    Reply reply = request(operation, payload, timeout);
    if (reply instanceof Reply.Refused refused
        && refused.error().startsWith(Operation.FILE_ERROR)) {
      throw new IOException(refused.error().substring(Operation.FILE_ERROR.length()));
    }
    return data(operation, reply, timeout);
  }

  /**
   * Sends {@code health} to detect a stray line after the last reply, which would otherwise fail
   * the next example. An exit after a reply is allowed.
   */
  void confirmSilenceAfter(Operation answered, Duration timeout) {
    Reply reply = request(Operation.HEALTH, Message.empty(), timeout);
    if (reply instanceof Reply.Failed failed && failed.error() == PortError.NATIVE_EXIT) {
      close();
      return;
    }
    try {
      data(Operation.HEALTH, reply, timeout);
    } catch (EngineFailure e) {
      throw new EngineFailure(
          e.kind(),
          "`" + answered.code() + "` was answered, but at the next request " + e.reason());
    }
  }

  void close() {
    closed = true;
    port.close();
    temporary.close();
  }

  private Reply request(Operation operation, Message payload, Duration timeout) {
    try {
      return port.request(operation.code(), payload.json(), timeout.plus(GRACE));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw broken(Kind.CRASH, "the run was interrupted");
    }
  }

  private Message data(Operation operation, Reply reply, Duration timeout) {
    if (reply instanceof Reply.Ok ok) {
      return Message.received(ok.data(), "the reply to `" + operation.code() + "`");
    }
    if (reply instanceof Reply.Refused refused) {
      throw refusal(operation, refused.error());
    }
    Reply.Failed failed = (Reply.Failed) reply;
    throw switch (failed.error()) {
      case UNCERTAIN_NATIVE_OUTCOME ->
          broken(
              Kind.TIMEOUT,
              Deadline.after(timeout).missed().reason()
                  + ", with no reply to `"
                  + operation.code()
                  + "`");
      case INVALID_PROTOCOL -> broken(Kind.PROTOCOL, failed.detail());
      case PACKET_LIMIT -> broken(Kind.FLOOD, failed.detail());
      default -> broken(Kind.CRASH, failed.detail());
    };
  }

  private EngineFailure refusal(Operation operation, String error) {
    String[] parts = error.split(": ", 2);
    String detail = parts[parts.length - 1];
    return switch (parts[0]) {
      case "crash" -> broken(Kind.CRASH, detail);
      case "timeout" -> broken(Kind.TIMEOUT, detail);
      case "flood" -> broken(Kind.FLOOD, detail);
      default -> broken(Kind.PROTOCOL, "the engine refused `" + operation.code() + "`: " + error);
    };
  }

  /** Discards the process, which may be looping or out of memory, and returns the failure. */
  private EngineFailure broken(Kind kind, String reason) {
    close();
    ExitCleanup.holdIfExiting();
    return new EngineFailure(kind, reason + errors.take("standard error"));
  }
}
