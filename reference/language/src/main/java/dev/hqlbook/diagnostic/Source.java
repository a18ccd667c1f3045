package dev.hqlbook.diagnostic;

/**
 * A program's text.
 *
 * @param origin what diagnostics call it: a file name, or a name such as {@code <expression>}
 */
public record Source(String origin, String text) {
  /** Removes a byte order mark, and the CR of each CRLF. */
  public Source {
    text = (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n");
  }
}
