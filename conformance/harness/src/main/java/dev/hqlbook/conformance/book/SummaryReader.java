package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.book.Book.Entry;
import dev.hqlbook.conformance.book.Book.Part;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.jspecify.annotations.Nullable;

/** Reads {@code SUMMARY.md}: nested lists of links under part titles. */
final class SummaryReader {
  private static final int DEPTH_LIMIT = 20;

  private final Path root;
  private final SourceText source;
  private final BookErrors faults;
  final List<Part> parts = new ArrayList<>();
  final Set<String> chapters = new LinkedHashSet<>();

  SummaryReader(Path root, BookErrors faults) {
    this.faults = faults;
    this.root = root;
    this.source = SourceText.read(root.resolve(Book.SUMMARY));
    String title = "";
    List<Entry> entries = new ArrayList<>();
    Node first = MarkdownTree.parse(source.text()).getFirstChild();
    for (Node block = first; block != null; block = block.getNext()) {
      if (!(block instanceof Heading)) {
        collect(block, entries, 0);
      } else if (!block.equals(first)) {
        // The opening heading is the title of the summary itself.
        addPart(title, entries);
        title = MarkdownTree.text(block);
        entries = new ArrayList<>();
      }
    }
    addPart(title, entries);
  }

  private void addPart(String title, List<Entry> entries) {
    if (!entries.isEmpty()) {
      parts.add(new Part(title, entries));
    }
  }

  private void collect(Node block, List<Entry> entries, int depth) {
    if (depth > DEPTH_LIMIT) {
      throw source.fault(MarkdownTree.line(block), "lists nest at most " + DEPTH_LIMIT + " deep");
    }
    if (block instanceof Paragraph) {
      for (Node node = block; node != null; node = MarkdownTree.next(node, block)) {
        if (node instanceof Link link) {
          String title = MarkdownTree.text(link);
          if (!faults.during(
              () ->
                  entries.add(
                      new Entry(
                          title,
                          chapter(link.getDestination(), MarkdownTree.line(block)),
                          new ArrayList<>())))) {
            entries.add(new Entry(title, null, new ArrayList<>()));
          }
        }
      }
    } else if (block instanceof ListBlock) {
      for (Node item = block.getFirstChild(); item != null; item = item.getNext()) {
        int before = entries.size();
        for (Node child = item.getFirstChild(); child != null; child = child.getNext()) {
          boolean nested = child instanceof ListBlock && entries.size() > before;
          collect(child, nested ? entries.get(entries.size() - 1).children() : entries, depth + 1);
        }
        if (entries.size() == before) {
          faults.add(
              source.fault(
                  MarkdownTree.line(item), "this item is no link; write [Title](chapter.md)"));
        }
      }
    }
  }

  private @Nullable String chapter(String destination, int line) {
    if (destination.isEmpty()) {
      return null;
    }
    Path file;
    try {
      String name = URLDecoder.decode(destination.replace("+", "%2B"), StandardCharsets.UTF_8);
      Path folder = root.toRealPath();
      file = folder.resolve(name).normalize();
      if (!file.startsWith(folder)
          || (Files.exists(file) && !file.toRealPath().startsWith(folder))) {
        throw source.fault(line, "the chapter " + destination + " is outside the book");
      }
      if (!Files.isRegularFile(file)) {
        throw source.fault(line, "the chapter " + destination + " does not exist");
      }
      file = folder.relativize(file);
    } catch (IOException | IllegalArgumentException e) {
      throw source.fault(line, destination + " is no path to a chapter");
    }
    String path = BookReader.slashed(file);
    if (!chapters.add(path)) {
      throw source.fault(line, "the chapter " + destination + " is listed twice");
    }
    return path;
  }
}
