package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of several shares of a run. Examples are dealt out in turn, so shares are even.
 *
 * @param dealtFrom the {@link Selection#fingerprint} of all shares together; empty if not known
 */
public record Shard(int index, int count, String dealtFrom) {
  /** The only share of a run that is not split. */
  public static final Shard WHOLE = new Shard(1, 1, "");

  /** Reads {@code I/N}, where I counts from 1. */
  public static Shard parse(String text) {
    Matcher parts = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})").matcher(text);
    if (parts.matches()) {
      Shard shard =
          new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), "");
      if (shard.index <= shard.count) {
        return shard;
      }
    }
    throw new BookException("a shard is I/N with I from 1 to N, such as 1/4, not `" + text + "`");
  }

  /** This share of the examples that have this fingerprint. */
  public Shard of(String fingerprint) {
    return new Shard(index, count, fingerprint);
  }

  boolean holds(int position) {
    return position % count == index - 1;
  }

  /** As {@link #parse} reads it. */
  public String label() {
    return index + "/" + count;
  }
}
