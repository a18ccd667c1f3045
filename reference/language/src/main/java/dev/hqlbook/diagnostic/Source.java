package dev.hqlbook.diagnostic;

/**
 * A program's text.
 *
 * @param origin what diagnostics call it: a file name, or a name such as {@code <expression>}
 * @param text what is parsed, and what spans count in
 * @param saved the text with its byte order mark and CRs, which an editor's offsets count
 */
public record Source(String origin, String text, String saved) {
  /** The place of code that nobody typed, such as the read and the write of {@code hql q}. */
  public static final Source IMPLIED = new Source("<implied>", "");

  /** Removes a byte order mark, and the CR of each CRLF. */
  public Source(String origin, String saved) {
    this(
        origin,
        (saved.startsWith("\uFEFF") ? saved.substring(1) : saved).replace("\r\n", "\n"),
        saved);
  }
}
