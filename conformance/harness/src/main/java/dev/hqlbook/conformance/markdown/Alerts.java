package dev.hqlbook.conformance.markdown;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.PostProcessor;

/** Turns each quote whose first line is {@code [!NOTE]} or the like into an {@link Admonition}. */
public final class Alerts extends AbstractVisitor implements PostProcessor {
  private static final Pattern MARKER =
      Pattern.compile("(?i)\\[!(note|tip|important|warning|caution)]");

  @Override
  public Node process(Node document) {
    document.accept(this);
    return document;
  }

  @Override
  public void visit(Paragraph paragraph) {
    // A paragraph holds no quote.
  }

  @Override
  public void visit(BlockQuote quote) {
    visitChildren(quote);
    if (quote.getFirstChild() instanceof Paragraph first
        && first.getFirstChild() instanceof Text text
        && endsLine(text)) {
      Matcher marker = MARKER.matcher(text.getLiteral());
      if (marker.matches()) {
        if (text.getNext() == null) {
          first.unlink();
        } else {
          text.getNext().unlink();
          text.unlink();
        }
        replace(quote, new Admonition(marker.group(1), null));
      }
    }
  }

  private static boolean endsLine(Text text) {
    Node next = text.getNext();
    return next == null || next instanceof SoftLineBreak || next instanceof HardLineBreak;
  }

  private static void replace(BlockQuote quote, Admonition alert) {
    alert.setSourceSpans(quote.getSourceSpans());
    while (quote.getFirstChild() != null) {
      alert.appendChild(quote.getFirstChild());
    }
    quote.insertBefore(alert);
    quote.unlink();
  }
}
