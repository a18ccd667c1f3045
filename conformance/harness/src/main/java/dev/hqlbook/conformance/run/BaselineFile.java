package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.NearestWord;
import dev.hqlbook.conformance.book.SourceText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes a baseline's text ({@code book/harness/gate.md}). Version 1 lacks conditions,
 * fingerprints and skips.
 */
final class BaselineFile {
  private static final String HEADER = "# hql-book baseline, version ";
  private static final String FEATURES = "features:";
  private static final String ALLOWANCE = "allowance:";

  /** A chapter's name may hold spaces and {@code #}, but what follows it in an id does not. */
  private static final Pattern LINE =
      Pattern.compile("(?s)(.*?#[^\\s#]++)\\s++(?:@([0-9a-f]{16})\\s++)?(\\S++)\\s*+(.*)");

  /** A glob need not have a {@code #}. */
  private static final Pattern GLOB_LINE =
      Pattern.compile("(?s)([^\\s*?]*+[*?]\\S*+)\\s++(?:@([0-9a-f]{16})\\s++)?(\\S++)\\s*+(.*)");

  private static final Map<String, Set<Verdict.Kind>> KINDS = kinds();

  private BaselineFile() {}

  private static Map<String, Set<Verdict.Kind>> kinds() {
    Map<String, Set<Verdict.Kind>> kinds = new LinkedHashMap<>();
    for (Verdict.Kind kind : Verdict.Kind.values()) {
      kinds.put(kind.label(), Set.of(kind));
    }
    kinds.put("flaky", Baseline.Entry.FLAKY);
    return kinds;
  }

  static Baseline parse(SourceText source) {
    Map<ExampleIdentity, Baseline.Entry> entries = new LinkedHashMap<>();
    List<String> comments = new ArrayList<>();
    Set<String> features = new TreeSet<>();
    List<String> allowances = new ArrayList<>();
    boolean recorded = false;
    int number = 0;
    for (String line : source.text().lines().map(String::strip).toList()) {
      number++;
      if (line.startsWith(HEADER)) {
        recorded = line.equals(HEADER + 2);
        if (!recorded && !line.equals(HEADER + 1)) {
          throw source.fault(number, "this baseline is of a later version; upgrade hql-book");
        }
      } else if (line.startsWith("#")) {
        comments.add(line);
      } else if (recorded && line.startsWith(FEATURES)) {
        Pattern.compile("[\\s,]+")
            .splitAsStream(line.substring(FEATURES.length()))
            .filter(name -> !name.isEmpty())
            .forEach(features::add);
      } else if (recorded && line.startsWith(ALLOWANCE)) {
        allowances.add(line.substring(ALLOWANCE.length()).strip());
      } else if (!line.isEmpty()) {
        Baseline.Entry entry = entry(line, number, List.copyOf(comments), source);
        comments.clear();
        if (entries.put(entry.example(), entry) != null) {
          throw source.fault(number, entry.example().id() + " is listed twice");
        }
      }
    }
    allowances.remove("none");
    return new Baseline(
        recorded ? new Baseline.Conditions(features, allowances) : null,
        List.copyOf(entries.values()),
        comments);
  }

  private static Baseline.Entry entry(
      String line, int number, List<String> comments, SourceText source) {
    Matcher glob = GLOB_LINE.matcher(line);
    Matcher plain = LINE.matcher(line);
    boolean isPlain = plain.matches();
    boolean isGlob = glob.matches() && (!isPlain || KINDS.containsKey(glob.group(3)));
    if (!isPlain && !isGlob) {
      throw source.fault(
          number, "a line is `chapter.md#example KIND` or `GLOB KIND`, then a reason if you like");
    }
    Matcher parts = isGlob ? glob : plain;
    Set<Verdict.Kind> kinds = KINDS.get(parts.group(3));
    if (kinds == null) {
      throw source.fault(
          number,
          "`"
              + parts.group(3)
              + "` is no kind of failure"
              + NearestWord.hint(parts.group(3), KINDS.keySet()));
    }
    ExampleIdentity example =
        new ExampleIdentity(parts.group(1), Objects.requireNonNullElse(parts.group(2), ""));
    return new Baseline.Entry(example, kinds, parts.group(4), number, comments);
  }

  static String write(Baseline baseline) {
    Baseline.Conditions conditions = baseline.conditions();
    List<String> lines = new ArrayList<>(List.of(HEADER + (conditions == null ? 1 : 2)));
    if (conditions != null) {
      lines.add(
          (FEATURES
                  + " "
                  + Escapes.printable(String.join(", ", new TreeSet<>(conditions.features())))
                      .replace('\n', ' '))
              .strip());
      (conditions.allowances().isEmpty() ? List.of("none") : conditions.allowances())
          .forEach(each -> lines.add(ALLOWANCE + " " + each));
    }
    List<Baseline.Entry> sorted = new ArrayList<>(baseline.entries());
    // Globs come first and keep their order, since the last that matches counts.
    sorted.sort(Comparator.comparing(entry -> entry.isGlob() ? "" : entry.example().id()));
    for (Baseline.Entry entry : sorted) {
      ExampleIdentity example = entry.example();
      String fingerprint = example.fingerprint().isEmpty() ? "" : " @" + example.fingerprint();
      lines.addAll(entry.comments());
      lines.add((example.id() + fingerprint + " " + entry.label() + " " + entry.reason()).strip());
    }
    lines.addAll(baseline.closingComments());
    return String.join("\n", lines) + "\n";
  }
}
