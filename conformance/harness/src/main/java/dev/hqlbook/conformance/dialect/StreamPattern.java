package dev.hqlbook.conformance.dialect;

import dev.hqlbook.conformance.engine.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The expected text of a stream, some of whose lines are wildcards ({@code book/harness/shell.md}).
 *
 * @param text with each wildcard as it is written
 * @param wildcards by line, counted from 0
 */
public record StreamPattern(Bytes text, Map<Integer, Wildcard> wildcards) {
  /** The most pairs of lines that are compared to find the wildcards which still match. */
  private static final long MOST_PAIRS = 4_000_000;

  /** This pattern's lines, then the other's. */
  public StreamPattern followedBy(StreamPattern other) {
    Map<Integer, Wildcard> both = new TreeMap<>(wildcards);
    other.wildcards.forEach((line, wildcard) -> both.put(text.lineFeeds() + line, wildcard));
    return new StreamPattern(text.concat(other.text), both);
  }

  /** Whether the stream is as stated. */
  public boolean matches(Bytes actual) {
    return text.equals(actual) || (!wildcards.isEmpty() && new Alignment(this, actual).isWhole());
  }

  /**
   * A pattern that the stream matches: its own lines, with this pattern's wildcards in place of
   * those that they still match. A diff shows it, and {@code bless} writes it.
   */
  public StreamPattern fittedTo(Bytes actual) {
    if (matches(actual)) {
      return this;
    }
    StreamPattern plain = new StreamPattern(actual, Map.of());
    StreamPattern fitted = wildcards.isEmpty() ? plain : new Alignment(this, actual).fit();
    // A stream that does not match must never read as the stated text.
    return fitted.text.equals(text) ? plain : fitted;
  }

  /** Pairs the stated lines with the printed ones. */
  private static final class Alignment {
    private final Map<Integer, Wildcard> wildcards;
    private final List<Bytes> stated;
    private final List<Bytes> printed;
    private final List<Bytes> fitted = new ArrayList<>();
    private final Map<Integer, Wildcard> kept = new TreeMap<>();

    Alignment(StreamPattern pattern, Bytes actual) {
      wildcards = pattern.wildcards;
      stated = pattern.text.lines();
      printed = actual.lines();
    }

    /** Matches as a glob does, backtracking only to the latest {@code ...}. */
    boolean isWhole() {
      int s = 0;
      int p = 0;
      int dots = -1;
      int resume = 0;
      while (p < printed.size()) {
        if (s < stated.size() && isDots(s)) {
          dots = s++;
          resume = p;
        } else if (s < stated.size() && pairs(s, p)) {
          s++;
          p++;
        } else if (dots >= 0) {
          s = dots + 1;
          p = ++resume;
        } else {
          return false;
        }
      }
      return IntStream.range(s, stated.size()).allMatch(this::isDots);
    }

    /** Keeps the stated lines of a longest common subsequence, and fills the gaps between them. */
    StreamPattern fit() {
      int gapStated = 0;
      int gapPrinted = 0;
      if ((long) stated.size() * printed.size() <= MOST_PAIRS) {
        int[][] common = commonLengths();
        int s = 0;
        int p = 0;
        while (s < stated.size() && p < printed.size()) {
          if (pairs(s, p)) {
            fill(gapStated, s, printed.subList(gapPrinted, p));
            keep(s);
            gapStated = ++s;
            gapPrinted = ++p;
          } else if (common[s + 1][p] >= common[s][p + 1]) {
            s++;
          } else {
            p++;
          }
        }
      }
      fill(gapStated, stated.size(), printed.subList(gapPrinted, printed.size()));
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      fitted.forEach(line -> text.writeBytes(line.toArray()));
      return new StreamPattern(Bytes.of(text.toByteArray()), kept);
    }

    private int[][] commonLengths() {
      int[][] common = new int[stated.size() + 1][printed.size() + 1];
      for (int s = stated.size() - 1; s >= 0; s--) {
        for (int p = printed.size() - 1; p >= 0; p--) {
          common[s][p] =
              pairs(s, p) ? common[s + 1][p + 1] + 1 : Math.max(common[s + 1][p], common[s][p + 1]);
        }
      }
      return common;
    }

    /**
     * Puts printed lines in place of stated ones that found no partner. A lone {@code ...} stays,
     * between as many lines as stood around it, so that it never takes over what was spelt out.
     */
    private void fill(int from, int to, List<Bytes> lines) {
      int[] dots = IntStream.range(from, to).filter(this::isDots).toArray();
      if (dots.length == 1 && lines.size() >= to - from - 1) {
        fitted.addAll(lines.subList(0, dots[0] - from));
        keep(dots[0]);
        fitted.addAll(lines.subList(lines.size() - (to - dots[0] - 1), lines.size()));
      } else {
        fitted.addAll(lines);
      }
    }

    private void keep(int s) {
      Wildcard wildcard = wildcards.get(s);
      if (wildcard != null) {
        kept.put(fitted.size(), wildcard);
      }
      fitted.add(stated.get(s));
    }

    private boolean isDots(int s) {
      Wildcard wildcard = wildcards.get(s);
      return wildcard != null && wildcard.isAnyLines();
    }

    private boolean pairs(int s, int p) {
      Wildcard wildcard = wildcards.get(s);
      Bytes line = printed.get(p);
      if (isDots(s) || stated.get(s).endsLine() != line.endsLine()) {
        return false;
      }
      return stated.get(s).equals(line) || (wildcard != null && wildcard.matches(line));
    }
  }
}
