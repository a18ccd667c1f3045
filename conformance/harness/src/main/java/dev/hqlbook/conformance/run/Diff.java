package dev.hqlbook.conformance.run;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.engine.Bytes;
import java.util.List;

/** Shows how two streams differ, so that every byte can be seen without colour. */
final class Diff {
  private static final int CONTEXT = 3;

  /** Diffing takes quadratic time at worst, and nobody reads on for longer than this. */
  private static final int MOST_LINES = 200;

  private static final int MOST_BYTES_PER_LINE = 400;

  private final StringBuilder text = new StringBuilder();

  private Diff() {}

  /** The number of whole lines before the first difference. */
  static int equalLines(Bytes expected, Bytes actual) {
    return expected.slice(0, expected.commonPrefix(actual)).lineFeeds();
  }

  static String of(Bytes expected, Bytes actual) {
    int skipped = expected.head(Math.max(0, equalLines(expected, actual) - CONTEXT)).size();
    Bytes oldPart = expected.slice(skipped, expected.size()).head(MOST_LINES);
    Bytes newPart = actual.slice(skipped, actual.size()).head(MOST_LINES);
    List<Bytes> old = oldPart.lines();
    Diff diff = new Diff();
    if (skipped > 0) {
      diff.gap();
    }
    int shown = 0;
    for (AbstractDelta<Bytes> delta : DiffUtils.diff(old, newPart.lines()).getDeltas()) {
      diff.context(old.subList(shown, delta.getSource().getPosition()), CONTEXT);
      List<Bytes> removed = delta.getSource().getLines();
      List<Bytes> added = delta.getTarget().getLines();
      int focus =
          removed.isEmpty() || added.isEmpty() ? 0 : removed.get(0).commonPrefix(added.get(0));
      diff.lines('-', removed, focus);
      diff.lines('+', added, focus);
      shown = delta.getSource().getPosition() + removed.size();
    }
    diff.context(old.subList(shown, old.size()), 0);
    if (skipped + oldPart.size() < expected.size() || skipped + newPart.size() < actual.size()) {
      diff.text.append("  … (compared no further than ").append(MOST_LINES).append(" lines)\n");
    }
    return diff.text.toString();
  }

  /** Equal lines: the first few, and {@code last} more before the next change. */
  private void context(List<Bytes> equal, int last) {
    if (equal.size() <= CONTEXT + last + 1) {
      lines(' ', equal, 0);
    } else {
      lines(' ', equal.subList(0, CONTEXT), 0);
      gap();
      lines(' ', equal.subList(equal.size() - last, equal.size()), 0);
    }
  }

  /** Of a long first line, the part around the byte at {@code focus} is shown. */
  private void lines(char sign, List<Bytes> lines, int focus) {
    int around = focus;
    for (Bytes line : lines) {
      int length = line.size() - (line.endsLine() ? 1 : 0);
      int start = around > MOST_BYTES_PER_LINE * 3 / 4 ? around - MOST_BYTES_PER_LINE / 4 : 0;
      int end = Math.min(length, start + MOST_BYTES_PER_LINE);
      Bytes shown = line.slice(start, end);
      boolean plain =
          Escapes.isPlain(shown)
              && !shown.text().endsWith(Escapes.MARK)
              && Escapes.forLog(shown.text()).equals(shown.text());
      text.append(sign).append(' ').append(start > 0 ? "…" : "");
      text.append(plain ? shown.text() : Escapes.forLog(Escapes.encode(shown)))
          .append(end < length ? "…" : "");
      text.append(plain ? "\n" : Escapes.MARK + "\n");
      if (!line.endsLine()) {
        text.append(sign).append(" [no newline]\n");
      }
      around = 0;
    }
  }

  private void gap() {
    text.append("  …\n");
  }
}
