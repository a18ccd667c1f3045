package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of contents as HTML. */
final class Contents {
  /**
   * A page's sidebar holds at most this many rows, or a site would grow with the square of its
   * chapters. A script fetches the rest, and without scripts a link leads to them.
   */
  private static final int SIDEBAR_ROWS = 120;

  /** A line of the table: a part's title, a draft, or a link to a page. */
  record Row(String label, @Nullable String page, String part, String style, int depth) {}

  private final List<Row> rows = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final String ownPage;

  /** The contents of a book; {@code ownPage} is the page that shows all of them. */
  Contents(Book book, String ownPage, @Nullable String conformancePage) {
    this.ownPage = ownPage;
    for (Book.Part part : book.parts()) {
      if (!part.title().isEmpty()) {
        rows.add(new Row(part.title(), null, "", "part", 0));
      }
      add(part.entries(), part.title(), 0);
    }
    if (conformancePage != null) {
      add(new Row("Conformance", conformancePage, "", "apart", 0));
    }
  }

  private void add(List<Book.Entry> entries, String part, int depth) {
    for (Book.Entry entry : entries) {
      String page = entry.chapter() == null ? null : RelativeUrls.pageOf(entry.chapter());
      add(new Row(entry.title(), page, part, page == null ? "draft" : "", depth));
      add(entry.children(), part, depth + 1);
    }
  }

  private void add(Row row) {
    if (row.page() != null) {
      positions.put(row.page(), rows.size());
    }
    rows.add(row);
  }

  /** The row of a page or, with a {@code step} of 1 or -1, of the next or the previous one. */
  @Nullable Row find(String page, int step) {
    Integer start = positions.get(page);
    if (start == null) {
      return null;
    }
    for (int at = start + step; at >= 0 && at < rows.size(); at += step) {
      if (rows.get(at).page() != null) {
        return rows.get(at);
      }
    }
    return null;
  }

  /** All rows, with links from the root. */
  String whole() {
    return list(rows, "", "").toString();
  }

  String sidebar(String current, String root) {
    int count = Math.min(SIDEBAR_ROWS, rows.size());
    int centred = positions.getOrDefault(current, 0) - count / 2;
    int first = Math.max(0, Math.min(centred, rows.size() - count));
    List<Row> shown = new ArrayList<>(rows.subList(first, first + count));
    if (count < rows.size()) {
      shown.add(0, new Row("All chapters…", ownPage, "", "more", 0));
    }
    return list(shown, current, root).toString();
  }

  private static Html list(List<Row> shown, String current, String root) {
    Html html = new Html().markup("<ol class=\"chapters\">\n");
    for (Row row : shown) {
      html.markup(row.style().isEmpty() ? "<li" : "<li class=\"" + row.style() + "\"");
      html.markup(row.depth() == 0 ? ">" : " style=\"--depth:" + row.depth() + "\">");
      if (row.page() == null) {
        html.text(row.label());
      } else {
        html.markup("<a href=\"").markup(root).markup(RelativeUrls.encode(row.page()));
        html.markup(row.page().equals(current) ? "\" aria-current=\"page\">" : "\">");
        html.text(row.label()).close("a");
      }
      html.markup("</li>\n");
    }
    return html.markup("</ol>\n");
  }
}
