package dev.hqlbook.format.yaml;

import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.format.yaml.YamlLayout.Entry;
import java.util.List;

/**
 * Writes the commas, spaces and comments between the entries of a flow map or list that is being
 * rewritten. A comment after an entry moves with it. An index is an old entry's, or {@link
 * Pairing#NONE} for a new one.
 */
final class YamlFlowGaps {
  private final YamlLayout layout;
  private final YamlDraft draft;
  private final Entry holder;
  private final List<Entry> entries;
  private final int last;

  YamlFlowGaps(YamlLayout layout, YamlDraft draft, Entry holder) {
    this.layout = layout;
    this.draft = draft;
    this.holder = holder;
    this.entries = layout.entries(holder.node());
    this.last = entries.size() - 1;
  }

  void putBetween(int before, int after) {
    if (before != Pairing.NONE && after == before + 1) {
      draft.copy(entries.get(before).end(), entries.get(after).start());
      return;
    }
    draft.put(",");
    String opening = layout.text.substring(layout.opened(holder.node()), entries.get(0).start());
    String space = spaceIn(last > 0 ? gapAfter(last - 1) : opening);
    putCommentAnd(before, space.isEmpty() && last == 0 ? " " : space);
  }

  /** Closes the collection after its new last entry, and copies the rest of its line. */
  void putAfter(int index) {
    int end = entries.get(last).end();
    if (index == last) {
      draft.copy(end, holder.end());
      return;
    }
    draft.put(layout.text.startsWith(",", layout.skipBlank(end)) ? "," : "");
    putCommentAnd(index, spaceIn(gapAfter(last)));
    draft.copy(closing(), holder.end());
  }

  private void putCommentAnd(int index, String space) {
    String gap = index == Pairing.NONE ? "" : gapAfter(index);
    int hash = gap.indexOf('#');
    if (hash < 0) {
      draft.putOld(space);
      return;
    }
    int start = gap.substring(0, hash).stripTrailing().length();
    int end = layout.lineEnd(entries.get(index).end() + gap.lastIndexOf('#'));
    draft.copy(entries.get(index).end() + start, end);
    draft.putOld(space.contains("\n") || space.contains("\r") ? space : spaceIn(gap));
  }

  /** The white space at the end of a gap, from its last line end on. */
  private static String spaceIn(String gap) {
    int lineEnd = Math.max(gap.lastIndexOf('\n'), gap.lastIndexOf('\r'));
    if (lineEnd < 0) {
      return gap.substring(gap.indexOf(',') + 1);
    }
    return gap.substring(gap.startsWith("\r\n", lineEnd - 1) ? lineEnd - 1 : lineEnd)
        .replace(',', ' ');
  }

  private String gapAfter(int index) {
    int end = index == last ? closing() : entries.get(index + 1).start();
    return layout.text.substring(entries.get(index).end(), end);
  }

  private int closing() {
    return layout.end(holder.node()) - 1;
  }
}
