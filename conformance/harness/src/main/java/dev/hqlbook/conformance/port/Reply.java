package dev.hqlbook.conformance.port;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.OptionalInt;

/** What came of a request. A program's own error can never be mistaken for one of the client. */
public sealed interface Reply {
  /**
   * The program succeeded.
   *
   * @param data any JSON; a JSON null is a null node
   */
  record Ok(JsonNode data) implements Reply {}

  /** The program answered with this error, and still runs. */
  record Refused(String error) implements Reply {}

  /**
   * The program gave no valid answer.
   *
   * @param detail what happened, in words
   * @param exitStatus present for {@link PortError#NATIVE_EXIT}; 128 + N after signal N
   */
  record Failed(PortError error, String detail, OptionalInt exitStatus) implements Reply {
    Failed(PortError error, String detail) {
      this(error, detail, OptionalInt.empty());
    }
  }
}
