package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.diagnostic.Stopped;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tracks the file writes that an evaluation has yet to finish, to decide whether it stops, goes on
 * or fails when the reader of standard output goes away. See {@code book/language/tee.md}.
 */
public final class PendingFileWrites {
  /** The steps that may yet write a file, and whether each may do so more than once. */
  private final IdentityHashMap<Span, Boolean> expected = new IdentityHashMap<>();

  private final Set<WriteRequest> open = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Outlasts an entry of the REPL, as a binding may still hold the Stream. */
  private boolean liveInput;

  PendingFileWrites() {}

  /** Notes the steps of a program that write files, and whether each may run more than once. */
  public void expect(Map<Span, Boolean> steps) {
    steps.forEach(expected::put);
  }

  /**
   * Notes an input that may never end: a pipe, a device, a followed file or a Stream generator.
   * Without one every Stream ends, whatever its type says.
   */
  public void noteLiveInput() {
    liveInput = true;
  }

  void begin(WriteRequest writing) {
    open.add(writing);
  }

  /** Notes that a write, to a file or not, is over. */
  public void end(WriteRequest writing) {
    open.remove(writing);
    expected.remove(writing.place(), false);
  }

  void clear() {
    expected.clear();
    open.clear();
  }

  /**
   * Returns if the run is to go on with no reader, which it does to complete its files.
   *
   * @param finite whether the write that found no reader is sure to end
   * @throws Stopped if there is no file to complete
   * @throws Failure if there is one, but the input may never end
   */
  void goOnWithoutReader(boolean finite) {
    if (expected.isEmpty() && open.isEmpty()) {
      throw new Stopped();
    }
    if (liveInput && !(finite && open.stream().allMatch(WriteRequest::finite))) {
      throw new Failure(
              Kind.IO_FAILURE,
              "<stdout>: its reader has gone, so the run ends before its files are complete")
          .with(Note.HELP, "if the input has an end, put `finite` after it");
    }
  }
}
