package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.NearestWord;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [site]} table of {@code book.toml} ({@code book/harness/site.md}).
 *
 * @param editUrl the address of a chapter's source, with {@link #PATH} in it
 * @param keepsBrokenLinks whether a broken link is published, with a warning
 */
record SiteSettings(@Nullable String editUrl, boolean keepsBrokenLinks) {
  static final String PATH = "{path}";
  private static final String EDIT_URL = "edit-url";
  private static final String BROKEN_LINKS = "broken-links";
  private static final List<String> KEYS = List.of(EDIT_URL, BROKEN_LINKS);

  static SiteSettings of(Book book) {
    String file = book.home().settings() + ": ";
    Map<String, String> table = book.config().site();
    for (String key : table.keySet()) {
      if (!KEYS.contains(key)) {
        throw new BookException(
            file + "[site] has no setting `" + key + "`" + NearestWord.hint(key, KEYS));
      }
    }
    String url = table.get(EDIT_URL);
    if (url != null && !(LinkResolver.isExternal(url) && url.contains(PATH))) {
      throw new BookException(file + "`edit-url` must be a whole URL with " + PATH + " in it");
    }
    String links = table.getOrDefault(BROKEN_LINKS, "error");
    if (!List.of("error", "warn").contains(links)) {
      throw new BookException(file + "`broken-links` must be \"error\" or \"warn\"");
    }
    return new SiteSettings(url, links.equals("warn"));
  }
}
