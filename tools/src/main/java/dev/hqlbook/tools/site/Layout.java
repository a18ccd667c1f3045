package dev.hqlbook.tools.site;

import com.samskivert.mustache.Template;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.MarkdownTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the bar, the sidebar, the outline and the pager around a page's content. */
final class Layout {
  private final Template template = Theme.template("page");
  private final Book book;
  private final Contents contents;
  private final GeneratedPages own;
  private final @Nullable String editUrl;

  Layout(Book book, Contents contents, GeneratedPages own, @Nullable String editUrl) {
    this.book = book;
    this.contents = contents;
    this.own = own;
    this.editUrl = editUrl;
  }

  /** A chapter, shown as {@code page}: its own, or the site's index. */
  String chapter(Document document, String page, String content) {
    Map<String, Object> values = values(page, document.page(), document.chapter().title(), content);
    List<Map<String, Object>> outline = new ArrayList<>();
    document
        .headings()
        .forEach(
            (heading, anchor) -> {
              if (heading.getLevel() == 2 || heading.getLevel() == 3) {
                String href = "#" + RelativeUrls.encode(anchor);
                outline.add(
                    Map.of(
                        "level",
                        heading.getLevel(),
                        "href",
                        href,
                        "label",
                        MarkdownTree.text(heading)));
              }
            });
    values.put("outline", outline);
    if (editUrl != null) {
      values.put(
          "edit",
          editUrl.replace(SiteSettings.PATH, RelativeUrls.encode(document.chapter().path())));
    }
    return template.execute(values);
  }

  String page(String page, String title, String content) {
    return template.execute(values(page, page, title, content));
  }

  private Map<String, Object> values(String page, String listedAs, String title, String content) {
    String root = RelativeUrls.rootFrom(page);
    Contents.Row row = contents.find(listedAs, 0);
    Map<String, Object> values = new HashMap<>();
    values.put("root", root);
    values.put("book", book.title());
    values.put("title", title.equals(book.title()) ? title : title + " · " + book.title());
    values.put("scripts", Theme.SCRIPTS);
    values.put("contentsPage", own.contents());
    values.put("printPage", own.print());
    values.put("sidebar", contents.sidebar(listedAs, root));
    values.put("part", row == null || row.part().isEmpty() ? false : row.part());
    values.put("content", content);
    values.put("previous", link(contents.find(listedAs, -1), root));
    values.put("next", link(contents.find(listedAs, 1), root));
    values.put("outline", false);
    values.put("edit", false);
    return values;
  }

  private static Object link(Contents.@Nullable Row row, String root) {
    return row == null || row.page() == null
        ? false
        : Map.of("href", root + RelativeUrls.encode(row.page()), "label", row.label());
  }
}
