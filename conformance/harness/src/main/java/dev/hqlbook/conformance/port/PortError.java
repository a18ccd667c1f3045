package dev.hqlbook.conformance.port;

import java.util.Locale;

/** Why a request got no answer from the program. */
public enum PortError {
  /** The executable is not a regular file. Nothing was started. */
  MISSING_EXECUTABLE,
  /** The request was too big and was not sent, or the reply was and the program was killed. */
  PACKET_LIMIT,
  /** The reply was not JSON, or had the wrong id, version or shape. The program was killed. */
  INVALID_PROTOCOL,
  /** No reply came in time. The program was killed, and the request may have taken effect. */
  UNCERTAIN_NATIVE_OUTCOME,
  /** The program exited before it replied. The request may have taken effect. */
  NATIVE_EXIT,
  /** Other callers held the port for too long. The request was not sent. */
  QUEUE_TIMEOUT,
  /** The port was closed, or something else went wrong. The program, if any, was killed. */
  OTHER;

  /** The name in lower case, as the protocol spells it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
