package dev.hqlbook.conformance.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.port.Message;
import dev.hqlbook.conformance.engine.port.Operation;
import dev.hqlbook.conformance.port.LineReader;
import dev.hqlbook.conformance.port.Packets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;

/**
 * Makes an {@link Engine} a port program.
 *
 * <pre>{@code
 * try (Engine engine = new MyEngine()) {
 *   PortServer.serve(engine, System.in, System.out);
 * }
 * }</pre>
 */
public final class PortServer {
  private PortServer() {}

  /**
   * Answers requests in order until the input ends, as {@code book/harness/port.md} specifies.
   * Closes neither the engine nor the streams.
   *
   * @throws IOException at a line that is too long or is not JSON, or if a stream fails
   */
  public static void serve(Engine engine, InputStream in, OutputStream out) throws IOException {
    LineReader lines = new LineReader(in, Packets.LIMIT);
    try (Dispatcher dispatcher = new Dispatcher(engine)) {
      long number = 1;
      for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next(), number++) {
        JsonNode request = Packets.parse(line.get()).orElse(null);
        if (request == null) {
          throw new IOException("line " + number + " of the input is not JSON");
        }
        byte[] reply = answer(request, dispatcher);
        byte[] ended = Arrays.copyOf(reply, reply.length + 1);
        ended[reply.length] = '\n';
        out.write(ended);
        out.flush();
      }
    }
  }

  private static byte[] answer(JsonNode request, Dispatcher dispatcher) throws IOException {
    JsonNode id = request.get("request_id");
    if (!Packets.hasOurVersion(request)) {
      return Packets.refusal(id, "incompatible_protocol");
    }
    Optional<Operation> operation = Operation.named(request.path("operation").asText());
    if (operation.isEmpty()) {
      return Packets.refusal(id, "unknown_operation");
    }
    Message data;
    try {
      Message payload = Message.received(request.path("payload"), "the payload");
      data = dispatcher.perform(operation.get(), payload);
    } catch (IOException e) {
      return Packets.refusal(id, Operation.FILE_ERROR + e.getMessage());
    } catch (EngineFailure e) {
      return Packets.refusal(id, code(e.kind()) + ": " + e.reason());
    } catch (RuntimeException e) {
      return Packets.refusal(id, "crash: the engine threw " + e);
    }
    byte[] reply = Packets.success(id, data.json());
    return reply.length <= Packets.LIMIT
        ? reply
        : Packets.refusal(id, "flood: the reply would be over 16 MiB");
  }

  private static String code(EngineFailure.Kind kind) {
    return switch (kind) {
      case CRASH -> "crash";
      case TIMEOUT -> "timeout";
      case FLOOD -> "flood";
      case PROTOCOL -> "invalid_request";
    };
  }
}
