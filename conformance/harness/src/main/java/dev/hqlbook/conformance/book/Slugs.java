package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.markdown.HeadingAttributes;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.commonmark.node.Heading;

/**
 * The anchors of one chapter's headings, as GitHub makes them. Example ids and the site share them.
 * Feed it every heading in order: a repeated one gets {@code -1}, {@code -2} and so on.
 */
public final class Slugs {
  /** Stands for the part of a chapter above its first heading. */
  public static final String TOP = "top";

  private final Map<String, Integer> repeats = new HashMap<>();

  /** The anchor of the next heading, which loses its {@code {#id}} if that gives the anchor. */
  public String next(Heading heading) {
    return HeadingAttributes.takeId(heading)
        .map(this::unique)
        .orElseGet(() -> next(MarkdownTree.text(heading)));
  }

  /** The anchor of the next heading, given its {@link MarkdownTree#text}. */
  public String next(String heading) {
    StringBuilder letters = new StringBuilder();
    String text = heading.strip().toLowerCase(Locale.ROOT);
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      if (c == ' ' || c == '-' || c == '_' || Character.isLetterOrDigit(c) || isMark(c)) {
        letters.appendCodePoint(c == ' ' ? '-' : c);
      }
    }
    return unique(letters.isEmpty() ? "section" : letters.toString());
  }

  private String unique(String base) {
    String slug = base;
    while (repeats.putIfAbsent(slug, 0) != null) {
      slug = base + "-" + repeats.merge(base, 1, Integer::sum);
    }
    return slug;
  }

  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }
}
