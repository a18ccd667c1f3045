package dev.hqlbook.tools.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTML that an author writes within Markdown. Its links and anchors count like the others. */
final class RawHtml {
  /** What becomes of a link that stands {@code linesDown} from the start of the HTML. */
  interface Relink {
    String apply(String destination, int linesDown);
  }

  private static final Pattern COMMENT = Pattern.compile("<!--.*?(-->|\\z)", Pattern.DOTALL);
  private static final Pattern TAG =
      Pattern.compile(COMMENT.pattern() + "|<([a-zA-Z]\\w*+)[^<>]*+>", Pattern.DOTALL);
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(?<=\\s)([\\w-]++)\\s*+=\\s*+(\"[^\"]*+\"|'[^']*+'|[^\\s>]++)");

  private RawHtml() {}

  static boolean isOnlyComments(String html) {
    return COMMENT.matcher(html).replaceAll("").isBlank();
  }

  /** The text between the tags. */
  static String words(String html) {
    return TAG.matcher(html.replace("</", "<")).replaceAll(" ");
  }

  static List<String> anchors(String html) {
    List<String> anchors = new ArrayList<>();
    rewrite(
        html,
        (destination, linesDown) -> destination,
        anchor -> {
          anchors.add(anchor);
          return anchor;
        });
    return anchors;
  }

  /** The HTML with its links and anchors changed, and without comments, which hold directives. */
  static String rewrite(String html, Relink relink, UnaryOperator<String> rename) {
    StringBuilder out = new StringBuilder();
    int linesDown = 0;
    int copied = 0;
    for (Matcher tag = TAG.matcher(html); tag.find(); copied = tag.end()) {
      String before = html.substring(copied, tag.start());
      out.append(before);
      linesDown += lineFeeds(before);
      if (tag.group(2) != null) {
        out.append(rewriteTag(tag.group(), tag.group(2), linesDown, relink, rename));
      }
      linesDown += lineFeeds(tag.group());
    }
    return out.append(html, copied, html.length()).toString();
  }

  private static String rewriteTag(
      String tag, String element, int linesDown, Relink relink, UnaryOperator<String> rename) {
    return ATTRIBUTE
        .matcher(tag)
        .replaceAll(
            attribute -> {
              String name = attribute.group(1).toLowerCase(Locale.ROOT);
              String value =
                  attribute.group(2).replaceAll("^[\"']|[\"']$", "").replace("&amp;", "&");
              String changed = value;
              if (name.equals("href") || name.equals("src")) {
                changed = relink.apply(value, linesDown);
              } else if (name.equals("id") || (name.equals("name") && element.equals("a"))) {
                changed = rename.apply(value);
              }
              return Matcher.quoteReplacement(
                  changed.equals(value)
                      ? attribute.group()
                      : name + "=\"" + Html.escape(changed) + "\"");
            });
  }

  private static int lineFeeds(String text) {
    return (int) text.chars().filter(c -> c == '\n').count();
  }
}
