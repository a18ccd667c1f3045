package dev.hqlbook.library;

import dev.hqlbook.builtin.Family;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says which families declare a name, so that a program loads only those: loading all of them adds
 * a third to the CPU time of a small program. The build writes the index from the declarations, by
 * running {@link #main}.
 */
public final class NameIndex {
  private static final String RESOURCE = "names.txt";
  private static final FamilyId[] FAMILIES = FamilyId.values();

  /**
   * Sorted lines of a name, a space, and one family's position as a character from {@code 0} on.
   */
  private final String[] lines;

  private NameIndex(String text) {
    lines = text.split("\n", -1);
  }

  /** The build's index. Classes that an IDE has compiled have none, and make their own. */
  static NameIndex load() {
    try (InputStream built = NameIndex.class.getResourceAsStream(RESOURCE)) {
      return new NameIndex(
          built == null ? text() : new String(built.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the index into the folder of classes that is the one argument. */
  public static void main(String[] arguments) throws IOException {
    Files.writeString(Path.of(arguments[0], "dev", "hqlbook", "library", RESOURCE), text());
  }

  /** The families with a built-in or a type of this name, in order. */
  List<FamilyId> familiesWith(String name) {
    String start = name + " ";
    List<FamilyId> found = new ArrayList<>(2);
    int at = -1 - Arrays.binarySearch(lines, start);
    for (; at >= 0 && at < lines.length && lines[at].startsWith(start); at++) {
      found.add(FAMILIES[lines[at].charAt(start.length()) - '0']);
    }
    return found;
  }

  private static String text() {
    Set<String> lines = new TreeSet<>();
    for (int i = 0; i < FAMILIES.length; i++) {
      Family family = FAMILIES[i].declare();
      String end = " " + (char) ('0' + i);
      family.builtins.forEach(builtin -> lines.add(builtin.name() + end));
      family.types.forEach(type -> lines.add(type.name() + end));
    }
    return String.join("\n", lines);
  }
}
