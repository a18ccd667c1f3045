package dev.hqlbook.conformance.engine.port;

import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Session;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What the harness can ask of a port engine. All but the first two mirror a {@link Session}. */
public enum Operation {
  HEALTH,
  RUN,
  OPEN,
  EXECUTE,
  READ,
  WRITE,
  LIST,
  MAKE_DIRECTORY,
  MOVE,
  REMOVE,
  DISCARD,
  START,
  SEND,
  CLOSE_INPUT,
  KILL,
  SETTLE,
  ADVANCE,
  LIMIT_DISK;

  /** The start of the error with which a file operation fails; the bare reason follows. */
  public static final String FILE_ERROR = "file_error: ";

  private static final List<Operation> SESSION =
      List.of(OPEN, EXECUTE, READ, WRITE, LIST, MAKE_DIRECTORY, MOVE, REMOVE, DISCARD);

  private final String code = name().toLowerCase(Locale.ROOT);

  /** The name in a request. */
  public String code() {
    return code;
  }

  /** The operation of that name. */
  public static Optional<Operation> named(String code) {
    return Arrays.stream(values()).filter(operation -> operation.code.equals(code)).findFirst();
  }

  /** What an engine must answer, beyond {@code health} and {@code run}, to have a feature. */
  public static List<Operation> requiredBy(String feature) {
    return switch (feature) {
      case Features.LIVE, Features.IDLE -> sessionAnd(START, SEND, CLOSE_INPUT, KILL, SETTLE);
      case Features.CLOCK -> sessionAnd(ADVANCE);
      case Features.FAULTS -> sessionAnd(LIMIT_DISK);
      case Features.SANDBOX, Features.PROGRAMS -> SESSION;
      default -> List.of();
    };
  }

  private static List<Operation> sessionAnd(Operation... more) {
    return Stream.concat(SESSION.stream(), Stream.of(more)).toList();
  }
}
