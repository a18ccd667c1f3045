package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.io.fs.SymbolicLinks;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Decides from the {@link FileAccessLog} whether a file may be replaced, and how. See {@code
 * book/io/writing.md}.
 */
public enum ReplaceStrategy {
  /** The file is emptied where it stands. */
  IN_PLACE,

  /** The new content is written beside the file, which survives a failure half way. */
  BY_RENAME;

  /** Who would replace the file. */
  public enum Writer {
    FINITE_SINK,
    LIVE_SINK,

    /** It never renames, so it replaces no file that the run has read. */
    ROLLING_SINK
  }

  /**
   * Says how {@code writer} may replace a file, or fails if it may not.
   *
   * @param file a {@link SymbolicLinks#resolve resolved} path
   * @param name what messages call it
   */
  public static ReplaceStrategy decide(
      FileAccessLog ledger, Path file, String name, Writer writer) {
    ledger.requireUnwritten(file, name);
    boolean tapped = ledger.isTapped(file);
    boolean read = ledger.wasRead(file) || ledger.wasEverTapped(file);
    // A program that opens a folder's files one by one has not yet said which it will read.
    boolean listed = ledger.mayYetRead(file) && Files.exists(file);
    if (writer == Writer.ROLLING_SINK && (tapped || read)) {
      throw refusal(name, "this run reads the file, so the sink would destroy its input");
    } else if (writer == Writer.ROLLING_SINK && listed) {
      throw refusal(name, "this run reads such files of that folder; write to another folder");
    } else if (tapped) {
      throw refusal(
          name,
          "this evaluation is still reading the file, so `sink` would destroy its own input;"
              + " write another file, or read it with `source` and replace it with `target`");
    } else if (listed && writer == Writer.LIVE_SINK) {
      throw refusal(
          name,
          "this evaluation is reading such files from that folder, so `sink` might destroy its own"
              + " input; write to another folder, or put `finite` before it");
    }
    return read || listed ? BY_RENAME : IN_PLACE;
  }

  private static Failure refusal(String name, String reason) {
    return new Failure(Kind.IO_FAILURE, name + ": " + reason);
  }
}
