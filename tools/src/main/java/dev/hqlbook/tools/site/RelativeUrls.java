package dev.hqlbook.tools.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.book.Book;
import java.net.URLEncoder;

/** Relative URLs between the files of a site, which are named by their paths from its root. */
final class RelativeUrls {
  private RelativeUrls() {}

  /** The page of a chapter. As in mdBook, a README is its folder's index. */
  static String pageOf(String chapter) {
    String name =
        Book.isMarkdown(chapter) ? chapter.substring(0, chapter.lastIndexOf('.')) : chapter;
    return (name.equals("README") || name.endsWith("/README") ? folderOf(name) + "index" : name)
        + ".html";
  }

  /** With its closing slash; empty for a file in the root. */
  static String folderOf(String file) {
    return file.substring(0, file.lastIndexOf('/') + 1);
  }

  /** The way from a page back to the root, such as {@code ../../}. */
  static String rootFrom(String page) {
    int depth = 0;
    for (int at = page.indexOf('/'); at >= 0; at = page.indexOf('/', at + 1)) {
      depth++;
    }
    return "../".repeat(depth);
  }

  /** The URL of a place in a file, from the root. The anchor may be empty. */
  static String of(String file, String anchor) {
    return anchor.isEmpty() ? encode(file) : encode(file) + "#" + encode(anchor);
  }

  static String encode(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
