package dev.hqlbook.regex;

import dev.hqlbook.runtime.Guard;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the matches of a pattern in one text, from left to right and without overlaps. See
 * {@code book/library/regex.md}.
 */
public final class MatchIterator {
  private final Regex regex;
  private final String text;

  /** The start and the end of the match, then of each group; -1 for one that took no part. */
  private final int[] slots;

  /** Null once it has given up on this text. */
  private @Nullable Backtracker backtracker;

  private int previousEnd = -1;

  MatchIterator(Regex regex, @Nullable Instructions instructions, String text, int lastGroup) {
    this.regex = regex;
    this.text = text;
    this.slots = new int[2 * lastGroup + 2];
    this.backtracker = instructions == null ? null : new Backtracker(instructions, text, slots);
  }

  /** Moves to the next match, and says whether there is one. */
  public boolean next() {
    Guard.poll();
    boolean found = find(Math.max(previousEnd, 0));
    // An empty match that touches the previous one does not count.
    if (found && end() == previousEnd) {
      found = previousEnd < text.length() && find(text.offsetByCodePoints(previousEnd, 1));
    }
    previousEnd = found ? end() : text.length();
    return found;
  }

  private boolean find(int from) {
    if (backtracker != null) {
      Backtracker.Outcome outcome = backtracker.find(from);
      if (outcome != Backtracker.Outcome.GAVE_UP) {
        return outcome == Backtracker.Outcome.FOUND;
      }
      backtracker = null;
    }
    return regex.automaton().find(text, from, slots);
  }

  public int start() {
    return slots[0];
  }

  public int end() {
    return slots[1];
  }

  /** The text of a group, 0 being the whole match, or null if the group took no part. */
  public @Nullable String group(int number) {
    int start = slots[2 * number];
    return start < 0 ? null : text.substring(start, slots[2 * number + 1]);
  }
}
