package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.markdown.AdmonitionParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.footnotes.FootnotesExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Parses a book's Markdown, and walks the tree without recursion. */
public final class MarkdownTree {
  private static final Parser PLAIN = plain().build();

  private static final Pattern FRONT_MATTER =
      Pattern.compile("(?ms)---[ \\t]*+\\R[\\w-]++:.*?^---[ \\t]*+$");

  private MarkdownTree() {}

  /**
   * CommonMark with tables, footnotes, strikethrough and admonitions, whose blocks know their
   * lines.
   */
  public static Parser.Builder builder() {
    return plain()
        .extensions(
            List.of(
                FootnotesExtension.create(),
                StrikethroughExtension.builder().requireTwoTildes(true).build()))
        .customBlockParserFactory(new AdmonitionParser.Factory());
  }

  private static Parser.Builder plain() {
    return Parser.builder()
        .extensions(List.of(TablesExtension.create()))
        .includeSourceSpans(IncludeSourceSpans.BLOCKS);
  }

  /** Parses a text. Most have none of the marks of the extensions, and are quicker without them. */
  static Node parse(String text) {
    boolean extended =
        text.contains("[^") || text.contains("~~") || text.contains("!!!") || text.contains("???");
    return (extended ? builder().build() : PLAIN).parse(text);
  }

  /**
   * Blanks the YAML that site generators keep at the top of a page, which would read as a heading.
   * Lines keep their numbers, and nothing that holds a fence is taken for it.
   */
  static String withoutFrontMatter(String text) {
    Matcher front = FRONT_MATTER.matcher(text);
    if (!front.lookingAt() || front.group().contains("```") || front.group().contains("~~~")) {
      return text;
    }
    return front.group().replaceAll("[^\\r\\n]", " ") + text.substring(front.end());
  }

  /** The line where a block starts, counted from 1. */
  public static int line(Node block) {
    return block.getSourceSpans().get(0).getLineIndex() + 1;
  }

  /** The words within a node, without markup. */
  public static String text(Node root) {
    StringBuilder words = new StringBuilder();
    for (Node node = root; node != null; node = next(node, root)) {
      if (node instanceof Text text) {
        words.append(text.getLiteral());
      } else if (node instanceof Code code) {
        words.append(code.getLiteral());
      } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
        words.append(' ');
      }
    }
    return words.toString();
  }

  /** The node after this one in reading order, or null at the end of {@code root}. */
  public static @Nullable Node next(Node node, Node root) {
    if (node.getFirstChild() != null) {
      return node.getFirstChild();
    }
    for (Node done = node; !done.equals(root); done = done.getParent()) {
      if (done.getNext() != null) {
        return done.getNext();
      }
    }
    return null;
  }
}
