package dev.hqlbook.conformance.dialect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a book's transcripts are written and run, where that differs from the default ({@code
 * book/harness/shell.md}).
 *
 * @param shell the command line of the real shell; null for the built-in interpreter
 * @param merged whether standard error is compared as part of standard output
 * @param chapterSession whether a chapter's examples share one directory and shell
 * @param transcripts more fence languages that hold transcripts
 * @param spaced whether blank lines after a command's output are only spacing
 * @param finalNewline whether a program keeps its last line feed
 */
public record Dialect(
    @Nullable String shell,
    boolean merged,
    boolean chapterSession,
    Fixtures fixtures,
    boolean wildcards,
    List<String> transcripts,
    boolean spaced,
    boolean finalNewline) {

  /** Whether a {@code setup:} comment is a directive. Elsewhere it is only a comment. */
  public boolean hasSetup() {
    return shell != null || chapterSession;
  }

  /** Whether transcripts have the {@code [2]} and {@code (no-eol)} of cram and scrut. */
  public boolean hasCramMarks() {
    return !transcripts.isEmpty();
  }
}
