package dev.hqlbook.tools.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Slugs;
import dev.hqlbook.tools.site.Place.Target;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Finds where links lead, and remembers the assets that they name. Threads may share it. */
final class LinkResolver {
  private static final Pattern EXTERNAL = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:|//");

  private final Map<String, Document> chapters = new HashMap<>();
  private final Map<String, String> otherPages;
  private final BookFiles files;
  private final Map<String, Path> assets = new ConcurrentHashMap<>();

  /**
   * A resolver in which a chapter is found by the name of its source or of its page.
   *
   * @param otherPages the pages that are no chapters, by each name that leads to them
   */
  LinkResolver(List<Document> documents, Map<String, String> otherPages, BookFiles files) {
    for (Document document : documents) {
      chapters.put(document.chapter().path(), document);
      chapters.put(document.page(), document);
    }
    this.otherPages = otherPages;
    this.files = files;
  }

  static boolean isExternal(String destination) {
    return EXTERNAL.matcher(destination).lookingAt();
  }

  /** The files that links have led to, by their paths in the book. */
  Map<String, Path> assets() {
    return assets;
  }

  /** Follows a link that is not external, or says why it is broken. */
  Target resolve(Document from, String destination) {
    int hash = destination.indexOf('#');
    String anchor = hash < 0 ? "" : decode(destination.substring(hash + 1));
    String path = hash < 0 ? destination : destination.substring(0, hash);
    path = path.contains("?") ? path.substring(0, path.indexOf('?')) : path;
    String name =
        path.isEmpty() ? from.chapter().path() : join(from.chapter().path(), decode(path));

    Document chapter = chapters.get(name);
    if (chapter == null) {
      chapter = chapters.get(name.isEmpty() ? "index.html" : name + "/index.html");
    }
    if (chapter != null) {
      if (!anchor.isEmpty() && !anchor.equals(Slugs.TOP) && !chapter.anchors().contains(anchor)) {
        throw new BookException(chapter.chapter().path() + " has no anchor #" + anchor);
      }
      return new Target(chapter.page(), anchor, true);
    }
    if (otherPages.containsKey(name)) {
      return new Target(otherPages.get(name), anchor, false);
    }
    Path asset = files.find(name);
    if (asset == null) {
      throw new BookException("the book has no file " + name);
    }
    if (isChapterSource(name)) {
      throw new BookException(name + " is not among the book's chapters");
    }
    assets.put(name, asset);
    return new Target(name, anchor, false);
  }

  /** Whether a name is a chapter's source. Markdown in {@code examples/} is data. */
  static boolean isChapterSource(String name) {
    return Book.isMarkdown(name) && !name.startsWith(Book.SHARED + "/");
  }

  /** Resolves a path from a chapter's folder or, if it starts with a slash, from the book's. */
  private static String join(String chapter, String path) {
    Deque<String> names = new ArrayDeque<>();
    String whole = path.startsWith("/") ? path : RelativeUrls.folderOf(chapter) + path;
    for (String name : whole.split("/", -1)) {
      if (name.equals("..")) {
        if (names.pollLast() == null) {
          throw new BookException("it leads out of the book");
        }
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return String.join("/", names);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException plainPercentSign) {
      return text;
    }
  }
}
