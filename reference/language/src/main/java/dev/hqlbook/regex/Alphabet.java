package dev.hqlbook.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Picks one representative for each group of code points that a pattern cannot tell apart. Over
 * those, {@code \w} is a few characters and not hundreds of ranges, which matters because RE2/J
 * parses classes in quadratic time. A representative has the UTF-16 length of what it stands for,
 * and means the same to every assertion, so positions carry over.
 */
final class Alphabet {
  /** Where each segment starts. No set begins or ends inside a segment. */
  private final int[] starts;

  private final int[] representatives;
  private final Map<CharSet, int[]> edges = new HashMap<>();

  Alphabet(Collection<CharSet> sets) {
    edgesOf(CharSet.of('\n'));
    edgesOf(CharClasses.ASCII_WORD);
    edgesOf(new CharSet.Range(0, Character.MAX_VALUE));
    sets.forEach(this::edgesOf);
    BitSet cuts = new BitSet();
    edges.values().forEach(ends -> Arrays.stream(ends).forEach(cuts::set));
    starts = cuts.stream().filter(cut -> cut < CharSet.END).toArray();

    // All segments start in one group, and each set splits its members off from the rest.
    int[] groups = new int[starts.length];
    int[] count = {0};
    for (CharSet set : edges.keySet()) {
      Map<Integer, Integer> split = new HashMap<>();
      segments(set).forEach(i -> groups[i] = split.computeIfAbsent(groups[i], old -> ++count[0]));
    }
    Map<Integer, Integer> firsts = new HashMap<>();
    representatives = new int[starts.length];
    Arrays.setAll(representatives, i -> firsts.computeIfAbsent(groups[i], group -> starts[i]));
  }

  int representative(int codePoint) {
    return representatives[segment(codePoint)];
  }

  /** The representatives of the members of one of the pattern's sets. */
  BitSet reduce(CharSet set) {
    BitSet reduced = new BitSet();
    segments(set).forEach(i -> reduced.set(representatives[i]));
    return reduced;
  }

  /** The start and the end of each of the set's ranges, in turn. */
  private int[] edgesOf(CharSet set) {
    return edges.computeIfAbsent(
        set,
        first -> {
          BitSet members = set.members();
          IntStream.Builder ends = IntStream.builder();
          for (int start = members.nextSetBit(0); start >= 0; ) {
            int end = members.nextClearBit(start);
            ends.add(start).add(end);
            start = members.nextSetBit(end);
          }
          return ends.build().toArray();
        });
  }

  private IntStream segments(CharSet set) {
    int[] ends = edgesOf(set);
    return IntStream.range(0, ends.length / 2)
        .flatMap(i -> IntStream.rangeClosed(segment(ends[2 * i]), segment(ends[2 * i + 1] - 1)));
  }

  private int segment(int codePoint) {
    int found = Arrays.binarySearch(starts, codePoint);
    return found >= 0 ? found : -found - 2;
  }
}
