package dev.hqlbook.conformance.engine.port;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Progress;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;

/** A session that lives in a port engine's process. Each call is one request. */
final class PortSession implements Session, Workspace {
  private final PortProcess process;
  private final Duration timeout;
  private final Runnable release;

  private PortSession(PortProcess process, Duration timeout, Runnable release) {
    this.process = process;
    this.timeout = timeout;
    this.release = release;
  }

  static PortSession open(PortProcess process, Setup setup, Runnable release) {
    PortSession session = new PortSession(process, setup.timeout(), release);
    try {
      session.call(
          Operation.OPEN,
          Message.empty()
              .withFiles(setup.files())
              .with("needs", new TreeSet<>(setup.needs()))
              .with("timeout_ms", setup.timeout().toMillis()));
      return session;
    } catch (EngineFailure e) {
      release.run();
      throw e;
    }
  }

  @Override
  public Workspace files() {
    return this;
  }

  @Override
  public Output run(Invocation invocation) {
    return call(Operation.EXECUTE, Message.of(invocation)).output();
  }

  @Override
  public Output runProgram(String name, Invocation invocation) {
    return call(Operation.EXECUTE, Message.of(invocation).with("program", name)).output();
  }

  @Override
  public void start(Invocation invocation) {
    call(Operation.START, Message.of(invocation));
  }

  @Override
  public void send(Bytes input) {
    call(Operation.SEND, Message.empty().with("stdin", input));
  }

  @Override
  public void closeInput() {
    call(Operation.CLOSE_INPUT, Message.empty());
  }

  @Override
  public void kill() {
    call(Operation.KILL, Message.empty());
  }

  @Override
  public Progress settle(Output expected, boolean untilExit) {
    Message reply = call(Operation.SETTLE, Message.of(expected).with("until_exit", untilExit));
    return new Progress(reply.output(), reply.flag("exited"));
  }

  @Override
  public void advance(Duration time) {
    call(Operation.ADVANCE, Message.empty().with("ms", time.toMillis()));
  }

  @Override
  public void limitDisk(long bytes) {
    call(Operation.LIMIT_DISK, Message.empty().with("bytes", bytes));
  }

  @Override
  public Bytes read(String path) throws IOException {
    return process.callOnFiles(Operation.READ, at(path), timeout).bytes("content");
  }

  @Override
  public void write(String path, Bytes content, boolean append) throws IOException {
    Message request = at(path).with("content", content).with("append", append);
    process.callOnFiles(Operation.WRITE, request, timeout);
  }

  @Override
  public List<String> list(String path) throws IOException {
    return process.callOnFiles(Operation.LIST, at(path), timeout).strings("names");
  }

  @Override
  public void makeDirectory(String path) throws IOException {
    process.callOnFiles(Operation.MAKE_DIRECTORY, at(path), timeout);
  }

  @Override
  public void move(String from, String to) throws IOException {
    process.callOnFiles(Operation.MOVE, at(from).with("to", to), timeout);
  }

  @Override
  public void remove(String path, boolean recursive) throws IOException {
    process.callOnFiles(Operation.REMOVE, at(path).with("recursive", recursive), timeout);
  }

  @Override
  public void close() {
    try {
      if (process.isRunning()) {
        call(Operation.DISCARD, Message.empty());
        process.confirmSilenceAfter(Operation.DISCARD, timeout);
      }
    } catch (EngineFailure e) {
      // An exit after the example's last reply is no fault, whether or not it is seen in time.
      if (e.kind() != EngineFailure.Kind.CRASH) {
        throw e;
      }
    } finally {
      release.run();
    }
  }

  private static Message at(String path) {
    return Message.empty().with("path", path);
  }

  private Message call(Operation operation, Message payload) {
    return process.call(operation, payload, timeout);
  }
}
