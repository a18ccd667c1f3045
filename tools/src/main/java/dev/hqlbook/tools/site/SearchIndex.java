package dev.hqlbook.tools.site;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.hqlbook.conformance.book.MarkdownTree;
import java.util.List;
import org.commonmark.node.Code;
import org.commonmark.node.Delimited;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;

/** What {@code search.js} scans: for each section its address, chapter, heading and plain text. */
final class SearchIndex {
  private final Document document;
  private final StringBuilder rows = new StringBuilder();
  private final StringBuilder text = new StringBuilder();
  private String anchor = "";
  private String heading;

  private SearchIndex(Document document) {
    this.document = document;
    this.heading = document.chapter().title();
  }

  static String script(List<String> rowsOfChapters) {
    return "book.sections = [\n" + String.join("", rowsOfChapters) + "];\n";
  }

  static String rowsOf(Document document) {
    return new SearchIndex(document).read();
  }

  /** A string as JavaScript. */
  static String quote(String value) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
  }

  private String read() {
    Node root = document.root();
    for (Node node = root; node != null; node = MarkdownTree.next(node, root)) {
      if (node instanceof Heading next) {
        endSection();
        anchor = document.headings().getOrDefault(next, "");
        heading = MarkdownTree.text(next);
        while (node.getLastChild() != null) {
          node = node.getLastChild();
        }
      } else {
        add(wordsOf(node));
      }
    }
    endSection();
    return rows.toString();
  }

  private static String wordsOf(Node node) {
    if (node instanceof Text words) {
      return words.getLiteral();
    } else if (node instanceof Code code) {
      return code.getLiteral();
    } else if (node instanceof FencedCodeBlock code) {
      return " " + code.getLiteral();
    } else if (node instanceof IndentedCodeBlock code) {
      return " " + code.getLiteral();
    } else if (node instanceof HtmlBlock html) {
      return " " + RawHtml.words(html.getLiteral());
    }
    return node instanceof Delimited || node instanceof Link ? "" : " ";
  }

  /** Adds text, with each run of white space as one space. */
  private void add(String words) {
    for (int i = 0; i < words.length(); i++) {
      char c = words.charAt(i);
      if (c > ' ') {
        text.append(c);
      } else if (!text.isEmpty() && text.charAt(text.length() - 1) != ' ') {
        text.append(' ');
      }
    }
  }

  private void endSection() {
    if (!anchor.isEmpty() || !text.isEmpty()) {
      rows.append('[').append(quote(RelativeUrls.of(document.page(), anchor)));
      rows.append(',').append(quote(document.chapter().title()));
      rows.append(',').append(quote(heading));
      rows.append(',').append(quote(text.toString().strip())).append("],\n");
    }
    text.setLength(0);
  }
}
