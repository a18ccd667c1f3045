package dev.hqlbook.conformance.book;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How to find the parts of diagnostics that stay the same when the wording differs. The book has
 * such patterns for its own diagnostics, and each engine may have others for its own.
 *
 * @param phases by the phase's name, what is found once in each diagnostic of that phase
 * @param kind its groups are a diagnostic's kind
 * @param location its groups are a diagnostic's line and column
 * @param stated those that a configuration file gives, by their dotted keys
 */
public record DiagnosticParts(
    Map<String, Pattern> phases, Pattern kind, Pattern location, Map<String, Pattern> stated) {
  /** The phase of each diagnostic, in order. */
  public List<String> phasesIn(String stderr) {
    SortedMap<Integer, String> found = new TreeMap<>();
    phases.forEach(
        (name, pattern) ->
            pattern.matcher(stderr).results().forEach(at -> found.putIfAbsent(at.start(), name)));
    return List.copyOf(found.values());
  }

  /** The kind of each diagnostic that has one. */
  public List<String> kindsIn(String stderr) {
    return find(kind, stderr);
  }

  /** The place of each diagnostic that has one, such as {@code 3:14}. */
  public List<String> placesIn(String stderr) {
    return find(location, stderr);
  }

  /** For each match, the groups that took part, or else all of it. Empty text is no finding. */
  public static List<String> find(Pattern pattern, String text) {
    List<String> found = new ArrayList<>();
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      String groups =
          IntStream.rangeClosed(Math.min(1, match.groupCount()), match.groupCount())
              .mapToObj(match::group)
              .filter(group -> group != null && !group.isEmpty())
              .collect(Collectors.joining(":"));
      if (!groups.isEmpty()) {
        found.add(groups);
      }
    }
    return found;
  }
}
