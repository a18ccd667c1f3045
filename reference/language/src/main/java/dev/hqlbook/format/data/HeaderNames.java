package dev.hqlbook.format.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the columns of a CSV file or a worksheet from its header row. See {@code
 * book/io/saved-files.md}.
 */
public final class HeaderNames {
  /** How many rows below a header are searched for signs that it is a title. */
  public static final int WATCHED_ROWS = 20;

  private HeaderNames() {}

  /** The name of a column that has none. */
  public static String unnamed(int column) {
    return "cols" + column;
  }

  /** How many columns there are up to the last that has a name, and at least one. */
  public static int named(List<String> spelt) {
    int named = spelt.size();
    while (named > 1 && spelt.get(named - 1).isEmpty()) {
      named--;
    }
    return named;
  }

  /** The first column that has no name, other than an index at the left. */
  public static int firstUnnamed(List<String> spelt) {
    int named = named(spelt);
    int gap = spelt.subList(1, named).indexOf("");
    return gap < 0 ? named : gap + 1;
  }

  /** The reason to refuse a header, given as its quoted text, that has a wider table below it. */
  public static String looksLikeTitle(String quoted) {
    return quoted + " looks like a title above the header";
  }

  /** Each name made distinct. One that the header spells out belongs to its first such column. */
  public static List<String> distinct(List<String> spelt) {
    Set<String> taken = new HashSet<>(spelt);
    Set<String> seen = new HashSet<>();
    Map<String, Integer> suffixes = new HashMap<>();
    List<String> names = new ArrayList<>(spelt.size());
    for (String own : spelt) {
      String stem = own.isEmpty() ? unnamed(names.size()) : own;
      String name = stem;
      if (own.isEmpty() || !seen.add(own)) {
        while (!taken.add(name)) {
          name = stem + "_" + suffixes.merge(stem, 2, (last, unused) -> last + 1);
        }
      }
      names.add(name);
    }
    return names;
  }
}
