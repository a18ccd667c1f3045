package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.MarkdownTree;
import dev.hqlbook.conformance.book.Slugs;
import dev.hqlbook.conformance.markdown.Alerts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.commonmark.ext.task.list.items.TaskListItemsExtension;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * A chapter's Markdown, parsed.
 *
 * @param headings each with its anchor, in order
 * @param anchors all that a link may lead to
 */
record Document(Chapter chapter, Node root, Map<Heading, String> headings, Set<String> anchors) {
  // Inlines know their lines too, so that a broken link can be placed.
  private static final Parser PARSER =
      MarkdownTree.builder()
          .extensions(List.of(TaskListItemsExtension.create()))
          .postProcessor(new Alerts())
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .build();

  static Document of(Chapter chapter) {
    Node root = PARSER.parse(chapter.text());
    Slugs slugs = new Slugs();
    Map<Heading, String> headings = new LinkedHashMap<>();
    Set<String> anchors = new HashSet<>();
    for (Node node = root; node != null; node = MarkdownTree.next(node, root)) {
      if (node instanceof Heading heading) {
        headings.put(heading, slugs.next(heading));
      } else if (node instanceof HtmlBlock html) {
        anchors.addAll(RawHtml.anchors(html.getLiteral()));
      } else if (node instanceof HtmlInline html) {
        anchors.addAll(RawHtml.anchors(html.getLiteral()));
      }
    }
    anchors.addAll(headings.values());
    chapter.examples().forEach(example -> anchors.add(ExampleCards.anchorOf(example)));
    return new Document(chapter, root, headings, anchors);
  }

  String page() {
    return RelativeUrls.pageOf(chapter.path());
  }
}
