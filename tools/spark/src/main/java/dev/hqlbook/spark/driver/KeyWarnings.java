package dev.hqlbook.spark.driver;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.io.FileScan;
import dev.hqlbook.io.keys.KeyWatch;
import dev.hqlbook.io.keys.WatchedPass;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.spark.plan.Pipeline;
import dev.hqlbook.stream.Cursor;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives the warnings of misspelt keys for a read that tasks have made. They say which keys they
 * saw, and the driver looks at the headers and the first documents, as the reference does.
 */
final class KeyWarnings {
  private KeyWarnings() {}

  static void give(Run run, Pipeline pipeline, FileScan files, Dataflow.Read read) {
    KeyWatch watch = run.io().keyWatch(pipeline.read().site().span());
    if (watch == null) {
      return;
    }
    watch.saw(read.seenKeys().value().stream().map(List::of).toList());
    boolean hasColumns = read.format().isDelimited() || read.format().isBinary();
    boolean searches = !watch.unseen().isEmpty();
    List<Supplier<Cursor>> passes =
        files.inParts(
            new FileScan.Split(run.partBytes(), searches ? null : Set.of(), false, List.of()));
    for (int i = 0; i < passes.size(); i++) {
      boolean isSearched = searches && i < KeyWatch.MOST_INPUTS;
      look(passes.get(i), isSearched ? WatchedPass.MOST_DOCUMENTS : hasColumns ? 1 : 0);
    }
  }

  private static void look(Supplier<Cursor> pass, int most) {
    try (Cursor documents = pass.get()) {
      for (int i = 0; i < most && documents.next() != null; i++) {
        Guard.poll();
      }
    } catch (Failure withoutItsKeys) {
      // The watch sees a document before it is read as a type.
    }
  }
}
