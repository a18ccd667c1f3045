package dev.hqlbook.format.yaml;

import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.format.yaml.YamlLayout.Entry;
import dev.hqlbook.format.yaml.YamlSplice.After;
import dev.hqlbook.format.yaml.YamlSplice.Place;
import java.util.List;
import java.util.Set;

/**
 * Writes the comments and blank lines between the entries of a block map or list that is being
 * rewritten. Those above an entry move with it. If it is removed the comments stay, since they may
 * head a section or hold a setting that is switched off.
 */
final class YamlBlockGaps {
  private final YamlLayout layout;
  private final YamlDraft draft;
  private final List<Entry> entries;
  private final Set<Integer> kept;
  private final int indent;

  /** Where the gap above the first entry starts. */
  private final int headEnd;

  /** Whether the draft stands where an entry may start, as it does after {@code - }. */
  private boolean atEntry;

  private int keptToCome;
  private boolean finished;

  /** Copies what opens the value of {@code holder}, of which the {@code kept} entries stay. */
  YamlBlockGaps(YamlLayout layout, YamlDraft draft, Entry holder, Place place, Set<Integer> kept) {
    this.layout = layout;
    this.draft = draft;
    this.entries = layout.entries(holder.node());
    this.kept = kept;
    this.keptToCome = kept.size();
    this.indent = layout.indent(holder.node());
    int first = entries.get(0).start();
    this.atEntry = layout.lineStart(first) <= holder.slot();
    this.headEnd = atEntry ? first : headEnd(holder.slot(), first, place);
    draft.copy(holder.slot(), headEnd);
  }

  /**
   * The end of the line that opens the collection. Comments at the top of a document stay there.
   */
  private int headEnd(int slot, int first, Place place) {
    int end = layout.beforeBreak(layout.lineStart(first));
    while (place.after() != After.NOTHING
        && layout.lineStart(end) > slot
        && layout.skipBlank(layout.lineStart(end)) >= end) {
      end = layout.beforeBreak(layout.lineStart(end));
    }
    return end;
  }

  /** Leads up to the old entry with this index, or to a new one for {@link Pairing#NONE}. */
  void putBefore(int index) {
    if (index == Pairing.NONE) {
      if (keptToCome == 0) {
        finish();
      }
    } else {
      keptToCome--;
      putLeftAbove(index);
      putLines(index);
    }
    if (!atEntry && index != Pairing.NONE && gapEnd(index) < entries.get(index).start()) {
      draft.copy(gapEnd(index), entries.get(index).start());
    } else if (!atEntry) {
      draft.put("\n" + " ".repeat(indent));
    }
    atEntry = false;
  }

  /** Puts the comments of the removed entries that stood last. */
  void finish() {
    if (!finished) {
      finished = true;
      putLeftAbove(entries.size());
    }
  }

  /** Puts what the removed entries just above an old one leave: comments, or one blank line. */
  private void putLeftAbove(int index) {
    int first = index;
    while (first > 0 && !kept.contains(first - 1)) {
      first--;
    }
    boolean setOff = index == entries.size() || hasLines(index);
    for (int i = first; i < index; i++) {
      if (gap(i).contains("#") || (!setOff && hasLines(i))) {
        putLines(i);
        setOff = true;
      }
    }
  }

  private void putLines(int index) {
    if (!atEntry) {
      draft.copyBetween(gapStart(index), gapEnd(index), indent);
    } else if (gap(index).contains("#")) {
      draft.putOld(gap(index).stripLeading());
      atEntry = false;
    }
  }

  private boolean hasLines(int index) {
    return gapStart(index) < gapEnd(index);
  }

  /** The lines above an entry, each with the line end before it. */
  private String gap(int index) {
    return layout.text.substring(gapStart(index), gapEnd(index));
  }

  private int gapStart(int index) {
    return index == 0 ? headEnd : entries.get(index - 1).end();
  }

  private int gapEnd(int index) {
    return Math.max(
        gapStart(index), layout.beforeBreak(layout.lineStart(entries.get(index).start())));
  }
}
