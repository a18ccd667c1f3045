package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.InputFile;
import dev.hqlbook.conformance.book.MarkdownTree;
import dev.hqlbook.conformance.markdown.Admonition;
import dev.hqlbook.tools.site.Place.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.commonmark.Extension;
import org.commonmark.ext.footnotes.FootnoteDefinition;
import org.commonmark.ext.footnotes.FootnoteReference;
import org.commonmark.ext.footnotes.FootnotesExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.task.list.items.TaskListItemsExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlNodeRendererContext;
import org.commonmark.renderer.html.HtmlRenderer;

/** Turns one chapter into HTML for one place, and notes its broken links on the way. */
final class ChapterRenderer {
  /** About as many letters as fit across half a phone. */
  private static final int PHONE_COLUMN = 20;

  private static final List<Extension> EXTENSIONS =
      List.of(
          TablesExtension.create(),
          FootnotesExtension.create(),
          StrikethroughExtension.create(),
          TaskListItemsExtension.create());

  private final Document document;
  private final Place place;
  private final LinkResolver links;
  private final ExampleCards examples;
  private final Map<Integer, Example> examplesByLine = new HashMap<>();
  private final Map<Integer, InputFile> inputsByLine = new HashMap<>();
  private final Set<Integer> resultLines = new HashSet<>();
  private final List<InputFile> waitingInputs = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final List<String> brokenLinks = new ArrayList<>();

  ChapterRenderer(Document document, Place place, LinkResolver links, ExampleCards examples) {
    this.document = document;
    this.place = place;
    this.links = links;
    this.examples = examples;
    for (Example example : document.chapter().examples()) {
      examplesByLine.put(example.line(), example);
      if (example.result() != null) {
        resultLines.add(example.result().line());
      }
    }
    document.chapter().inputs().forEach(input -> inputsByLine.put(input.fence().line(), input));
  }

  String render() {
    try {
      return HtmlRenderer.builder()
          .nodeRendererFactory(Blocks::new)
          .attributeProviderFactory(context -> this::relink)
          .attributeProviderFactory(context -> ChapterRenderer::guideWrapping)
          .extensions(EXTENSIONS)
          .build()
          .render(document.root());
    } catch (StackOverflowError e) {
      problems.add(document.chapter().file() + ":1: the Markdown is nested too deeply");
      return "";
    }
  }

  /** What {@link #render} found wrong, each as {@code file:line: cause}. */
  List<String> problems() {
    return problems;
  }

  /** The links and images that lead nowhere in the book, in the same form. */
  List<String> brokenLinks() {
    return brokenLinks;
  }

  private void relink(Node node, String tag, Map<String, String> attributes) {
    if (node instanceof Link link) {
      attributes.put("href", href(link.getDestination(), MarkdownTree.line(node), "link"));
    } else if (node instanceof Image image) {
      attributes.put("src", href(image.getDestination(), MarkdownTree.line(node), "image"));
    } else if (node instanceof FootnoteReference || node instanceof FootnoteDefinition) {
      // Two chapters on one page may use the same label.
      attributes.computeIfPresent("id", (name, anchor) -> id(anchor));
      attributes.computeIfPresent(
          "href", (name, to) -> "#" + RelativeUrls.encode(id(to.substring(1))));
    }
  }

  /**
   * Adds attributes that stop a narrow screen from breaking {@code --out} at a hyphen or squeezing
   * a table cell.
   */
  private static void guideWrapping(Node node, String tag, Map<String, String> attributes) {
    if (node instanceof Code code
        && code.getLiteral().contains("-")
        && code.getLiteral().length() <= PHONE_COLUMN) {
      attributes.put("class", "whole");
    } else if (node instanceof TableCell && MarkdownTree.text(node).length() > 3 * PHONE_COLUMN) {
      attributes.put("class", "prose");
    }
  }

  private String href(String destination, int line, String what) {
    try {
      return LinkResolver.isExternal(destination)
          ? destination
          : place.href(links.resolve(document, destination));
    } catch (BookException e) {
      String at = document.chapter().origins().of(line).toString();
      brokenLinks.add(at + ": broken " + what + " `" + destination + "`: " + e.getMessage());
      return asWritten(destination);
    }
  }

  /** A broken link as mdBook publishes it, which may work beside other sites. */
  private String asWritten(String destination) {
    String link = destination.replaceFirst("^([^#?]*)\\.md(?=[#?]|$)", "$1.html");
    if (place.page().equals(document.page()) || link.startsWith("/")) {
      return link;
    }
    // The index and the whole book are at the site's root.
    String from = link.startsWith("#") ? document.page() : RelativeUrls.folderOf(document.page());
    return RelativeUrls.of(from, "") + link;
  }

  private String id(String anchor) {
    return place.id(document.page(), anchor);
  }

  private String rawHtml(String html, Node node) {
    return RawHtml.rewrite(
        html,
        (destination, down) -> href(destination, MarkdownTree.line(node) + down, "link"),
        this::id);
  }

  private String fence(FencedCodeBlock block) {
    int line = MarkdownTree.line(block);
    Example example = examplesByLine.get(line);
    InputFile input = inputsByLine.get(line);
    if (input != null) {
      waitingInputs.add(input);
      if (leadsToMore(block)) {
        return "";
      }
    } else if (example == null) {
      return resultLines.contains(line) ? "" : code(block);
    }
    List<InputFile> inputs = List.copyOf(waitingInputs);
    waitingInputs.clear();
    return example == null
        ? examples.files(inputs, place)
        : examples.example(example, inputs, id(ExampleCards.anchorOf(example)), place);
  }

  private String code(FencedCodeBlock block) {
    return block.getInfo().equals("signature")
        ? examples.signatures(block.getLiteral(), place)
        : examples.code(block.getLiteral(), block.getInfo(), place);
  }

  /** Whether an input file shares its card with what follows: another one, or an example. */
  private boolean leadsToMore(Node fence) {
    Node next = fence.getNext();
    while (next instanceof HtmlBlock html && RawHtml.isOnlyComments(html.getLiteral())) {
      next = next.getNext();
    }
    return next instanceof FencedCodeBlock
        && (inputsByLine.containsKey(MarkdownTree.line(next))
            || examplesByLine.containsKey(MarkdownTree.line(next)));
  }

  /** The nodes that we render otherwise than CommonMark does. */
  private final class Blocks implements NodeRenderer {
    private final HtmlNodeRendererContext context;

    Blocks(HtmlNodeRendererContext context) {
      this.context = context;
    }

    @Override
    public Set<Class<? extends Node>> getNodeTypes() {
      return Set.of(
          Heading.class,
          FencedCodeBlock.class,
          IndentedCodeBlock.class,
          HtmlBlock.class,
          HtmlInline.class,
          Admonition.class,
          TableBlock.class);
    }

    @Override
    public void render(Node node) {
      if (node instanceof Heading heading) {
        heading(heading);
      } else if (node instanceof FencedCodeBlock block) {
        write(fence(block));
      } else if (node instanceof IndentedCodeBlock block) {
        write(examples.code(block.getLiteral(), "", place));
      } else if (node instanceof HtmlBlock html) {
        write(rawHtml(html.getLiteral(), node));
        context.getWriter().line();
      } else if (node instanceof HtmlInline html) {
        write(rawHtml(html.getLiteral(), node));
      } else if (node instanceof Admonition note) {
        admonition(note);
      } else {
        around(node, "<div class=\"scroll\"><table>", "</table></div>\n");
      }
    }

    private void heading(Heading heading) {
      String tag = "h" + heading.getLevel();
      String anchor = document.headings().getOrDefault(heading, "");
      Target self = new Target(document.page(), anchor, true);
      Html start = new Html().open(tag, "id", id(anchor));
      Html end = new Html();
      Target example = examples.builtins().first(self);
      // A name that is a link already keeps its own target.
      if (example != null && !(heading.getFirstChild() instanceof Link)) {
        start.open("a", "href", place.href(example), "title", "See an example");
        end.close("a");
      }
      end.element("a", "", "class", "anchor", "href", place.href(self), "aria-label", "Link here");
      around(heading, start.toString(), end.close(tag) + "\n");
      write(examples.builtins().links(self, place));
    }

    private void admonition(Admonition note) {
      Html start = new Html().open("div", "class", "admonition", "data-kind", note.kind());
      if (!note.title().isEmpty()) {
        start.element("p", note.title(), "class", "admonition-title");
      }
      around(note, start.toString(), "</div>\n");
    }

    private void around(Node node, String start, String end) {
      write(start);
      for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
        context.render(child);
      }
      write(end);
    }

    private void write(String markup) {
      context.getWriter().raw(markup);
    }
  }
}
