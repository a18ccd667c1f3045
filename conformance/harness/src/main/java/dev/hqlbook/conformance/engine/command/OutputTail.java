package dev.hqlbook.conformance.engine.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps the tail of a program's output, for the report of a crash. */
public final class OutputTail extends OutputStream {
  private static final int BYTES = 2000;
  private static final int LINES = 12;

  private byte[] tail = new byte[0];

  /** Lines to append to a reason; none if nothing was printed. */
  static String of(String stream, byte[] printed) {
    List<String> lines = new String(end(printed), UTF_8).lines().toList();
    return lines.isEmpty()
        ? ""
        : lines.subList(Math.max(0, lines.size() - LINES), lines.size()).stream()
            .collect(Collectors.joining("\n  ", heading(stream) + "  ", ""));
  }

  /**
   * The lines of standard error that a reason quotes, since a stored report has only the reason.
   */
  public static List<String> errorsIn(String reason) {
    String heading = heading("standard error");
    int at = reason.indexOf(heading);
    return at < 0
        ? List.of()
        : reason
            .substring(at + heading.length())
            .lines()
            .takeWhile(line -> line.startsWith("  "))
            .map(line -> line.substring(2))
            .toList();
  }

  private static String heading(String stream) {
    return "\nits " + stream + " ends with:\n";
  }

  /** As {@link #of}, for what was written here since the last call. */
  public synchronized String take(String stream) {
    String excerpt = of(stream, tail);
    tail = new byte[0];
    return excerpt;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    byte[] both = Arrays.copyOf(tail, tail.length + length);
    System.arraycopy(bytes, offset, both, tail.length, length);
    tail = end(both);
  }

  private static byte[] end(byte[] bytes) {
    return Arrays.copyOfRange(bytes, Math.max(0, bytes.length - BYTES), bytes.length);
  }
}
