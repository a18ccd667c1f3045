package dev.hqlbook.conformance.server;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.Workspace;
import dev.hqlbook.conformance.engine.port.Message;
import dev.hqlbook.conformance.engine.port.Operation;
import dev.hqlbook.conformance.port.JsonlPort;
import dev.hqlbook.conformance.port.Packets;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns operations into calls on an engine and on its one open session. */
final class Dispatcher implements AutoCloseable {
  /** A century: longer than any use, and short enough to count in nanoseconds. */
  private static final long MOST_MS = Duration.ofDays(36_525).toMillis();

  private final Engine engine;
  private @Nullable Session session;
  private @Nullable Message health;

  Dispatcher(Engine engine) {
    this.engine = engine;
  }

  /** The reply's data. An {@link IOException} is that of a file operation. */
  Message perform(Operation operation, Message payload) throws IOException {
    switch (operation) {
      case HEALTH -> {
        // It follows every run.
        health = health == null ? describe() : health;
        return health;
      }
      case RUN -> {
        return run(payload);
      }
      case EXECUTE -> {
        return Message.of(execute(payload));
      }
      case SETTLE -> {
        Progress progress = session().settle(payload.output(), payload.flag("until_exit"));
        return Message.of(progress.output()).with("exited", progress.exited());
      }
      case READ -> {
        return Message.empty().with("content", files().read(payload.text("path")));
      }
      case LIST -> {
        return Message.empty().with("names", files().list(payload.text("path")));
      }
      case OPEN -> {
        close();
        session = engine.open(setup(payload));
      }
      case DISCARD -> close();
      case WRITE ->
          files().write(payload.text("path"), payload.bytes("content"), payload.flag("append"));
      case MAKE_DIRECTORY -> files().makeDirectory(payload.text("path"));
      case MOVE -> files().move(payload.text("path"), payload.text("to"));
      case REMOVE -> files().remove(payload.text("path"), payload.flag("recursive"));
      case START -> session().start(payload.invocation());
      case SEND -> session().send(payload.bytes("stdin"));
      case CLOSE_INPUT -> session().closeInput();
      case KILL -> session().kill();
      case ADVANCE -> session().advance(Duration.ofMillis(payload.number("ms", MOST_MS)));
      case LIMIT_DISK -> session().limitDisk(payload.number("bytes", Long.MAX_VALUE));
    }
    return Message.empty();
  }

  /** Discards the session, if one is open. */
  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  private Message describe() {
    EngineInfo info = engine.info();
    Set<Operation> operations = EnumSet.of(Operation.HEALTH, Operation.RUN);
    info.features().forEach(feature -> operations.addAll(Operation.requiredBy(feature)));
    return Message.empty()
        .with("protocol", Packets.VERSION)
        .with("operations", operations.stream().map(Operation::code).toList())
        .with("name", info.name())
        .with("version", info.version())
        .with("features", info.features());
  }

  private Message run(Message payload) {
    Invocation invocation = payload.invocation();
    Setup setup = setup(payload);
    try (Session once = engine.open(setup)) {
      Message result = Message.of(once.run(invocation));
      if (once.filesUntouched()) {
        return result;
      }
      Map<String, Bytes> files = once.files().snapshot();
      return files.equals(setup.files()) ? result : result.withFiles(files);
    } catch (IOException e) {
      throw new EngineFailure(
          EngineFailure.Kind.CRASH, "the program's files cannot be read: " + e.getMessage());
    }
  }

  private Output execute(Message payload) {
    return payload.has("program")
        ? session().runProgram(payload.text("program"), payload.invocation())
        : session().run(payload.invocation());
  }

  private static Setup setup(Message payload) {
    return new Setup(
        payload.files(),
        payload.has("needs") ? Set.copyOf(payload.strings("needs")) : Set.of(),
        payload.has("timeout_ms")
            ? Duration.ofMillis(payload.number("timeout_ms", MOST_MS))
            : JsonlPort.DEFAULT_TIMEOUT);
  }

  private Workspace files() {
    return session().files();
  }

  private Session session() {
    if (session == null) {
      throw new EngineFailure(EngineFailure.Kind.PROTOCOL, "no session is open");
    }
    return session;
  }
}
