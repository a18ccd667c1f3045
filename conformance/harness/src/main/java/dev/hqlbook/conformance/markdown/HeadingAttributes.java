package dev.hqlbook.conformance.markdown;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.commonmark.node.Heading;
import org.commonmark.node.Text;

/** The braces at the end of {@code # Title {#id .class}} ({@code book/harness/examples.md}). */
public final class HeadingAttributes {
  private static final Pattern ATTRIBUTE =
      Pattern.compile("[#.][\\p{L}\\p{N}_.:-]++|[\\w-]++=\\S++");

  private HeadingAttributes() {}

  /** Removes the braces from a heading, and returns the id if they give one. */
  public static Optional<String> takeId(Heading heading) {
    if (!(heading.getLastChild() instanceof Text last) || !last.getLiteral().endsWith("}")) {
      return Optional.empty();
    }
    String text = last.getLiteral();
    int open = text.lastIndexOf('{');
    List<String> words = List.of(text.substring(open + 1, text.length() - 1).strip().split("\\s+"));
    if (open < 0
        || words.get(0).contains("=")
        || !words.stream().allMatch(ATTRIBUTE.asMatchPredicate())) {
      return Optional.empty();
    }
    last.setLiteral(text.substring(0, open).stripTrailing());
    return words.stream().filter(w -> w.startsWith("#")).map(w -> w.substring(1)).findFirst();
  }
}
