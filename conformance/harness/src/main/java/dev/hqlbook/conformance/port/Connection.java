package dev.hqlbook.conformance.port;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.hqlbook.conformance.process.ProcessTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One process of a {@link JsonlPort}. It has its own queues, so no stale reply reaches the next
 * process.
 */
final class Connection {
  private final ProcessTree tree;
  private final Thread writer;
  private final RequestWriter requests;

  /** What has arrived, as the reply that it makes to the request of a given id. */
  private final BlockingQueue<LongFunction<Reply>> arrivals = new LinkedBlockingQueue<>();

  Connection(ProcessBuilder program, String name, @Nullable OutputStream errors)
      throws IOException {
    tree = ProcessTree.start(program, name);
    requests = new RequestWriter(tree::close);
    writer = tree.writeInput(requests::serve);
    tree.readOutput(this::readReplies);
    if (errors != null) {
      tree.readErrors(pipe -> pipe.transferTo(errors));
    }
    tree.whenOver(this::exited);
  }

  boolean isAlive() {
    return tree.isAlive();
  }

  /** Sends a line and waits for the first that comes back, all within the timeout. */
  Reply exchange(byte[] request, long id, Duration timeout) throws InterruptedException {
    long start = System.nanoTime();
    long nanos = NANOSECONDS.convert(timeout);
    LongFunction<Reply> arrival =
        requests.write(request, nanos)
            ? arrivals.poll(nanos - (System.nanoTime() - start), NANOSECONDS)
            : null;
    return arrival != null
        ? arrival.apply(id)
        : new Reply.Failed(
            PortError.UNCERTAIN_NATIVE_OUTCOME, "no reply within " + timeout.toMillis() + " ms");
  }

  void kill() {
    writer.interrupt();
    tree.close();
  }

  private void readReplies(InputStream pipe) throws IOException {
    LineReader lines = new LineReader(pipe, Packets.LIMIT);
    try {
      for (Optional<byte[]> next = lines.next(); next.isPresent(); next = lines.next()) {
        byte[] line = next.get();
        arrivals.add(id -> Packets.reply(line, id));
        if (arrivals.size() > 1) {
          // Two lines wait, so one is no reply. Keep no more of what may be a flood.
          arrivals.add(id -> new Reply.Failed(PortError.INVALID_PROTOCOL, "lines came unasked"));
          break;
        }
      }
    } catch (LineReader.TooLong e) {
      arrivals.add(id -> new Reply.Failed(PortError.PACKET_LIMIT, "the reply is over 16 MiB"));
    }
  }

  private void exited(int status) {
    writer.interrupt();
    String detail = "the program exited with status " + status + " before it replied";
    arrivals.add(id -> new Reply.Failed(PortError.NATIVE_EXIT, detail, OptionalInt.of(status)));
  }
}
