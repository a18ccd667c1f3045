package dev.hqlbook.library;

import dev.hqlbook.builtin.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says which families declare a name, so that a program loads only those: loading all of them adds
 * a third to the CPU time of a small program. The build derives the index from the declarations, by
 * running {@code src/build/CompileNameIndex.java}. It is a class, since reading a resource opens
 * the jar, which the class archive otherwise spares.
 */
public final class NameIndex {
  private static final String BUILT = "dev.hqlbook.library.BuiltNames";
  private static final FamilyId[] FAMILIES = FamilyId.values();

  /**
   * Sorted lines of a name, a space, and one family's position as a character from {@code 0} on.
   */
  private final String lines;

  private NameIndex(String lines) {
    this.lines = lines;
  }

  /** The build's index. Classes that an IDE has compiled have none, and make their own. */
  static NameIndex load() {
    try {
      return new NameIndex((String) Class.forName(BUILT).getDeclaredField("TEXT").get(null));
    } catch (ReflectiveOperationException notBuilt) {
      return new NameIndex(text());
    }
  }

  /** The families with a built-in or a type of this name, in order. */
  List<FamilyId> familiesWith(String name) {
    String start = name + " ";
    List<FamilyId> found = new ArrayList<>(2);
    for (int at = firstLineFrom(start); lines.startsWith(start, at); at += start.length() + 2) {
      found.add(FAMILIES[lines.charAt(at + start.length()) - '0']);
    }
    return found;
  }

  /** Where the first line begins that does not sort before {@code start}. */
  private int firstLineFrom(String start) {
    int low = 0;
    int high = lines.length();
    while (low < high) {
      int line = lines.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
      int next = lines.indexOf('\n', line) + 1;
      if (lines.substring(line, next).compareTo(start) < 0) {
        low = next;
      } else {
        high = line;
      }
    }
    return low;
  }

  /** The index's lines, from the declarations of every family. */
  public static String text() {
    Set<String> lines = new TreeSet<>();
    for (int i = 0; i < FAMILIES.length; i++) {
      Family family = FAMILIES[i].declare();
      String end = " " + (char) ('0' + i) + "\n";
      family.builtins.forEach(builtin -> lines.add(builtin.name() + end));
      family.types.forEach(type -> lines.add(type.name() + end));
    }
    return String.join("", lines);
  }
}
