package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Slugs;

/**
 * The page on which a chapter is being shown, which decides how its links and ids are spelt.
 *
 * @param wholeBook whether all chapters share the page, so that their ids must be kept apart
 */
record Place(String page, boolean wholeBook) {
  /** A place in the site. The anchor may be empty. */
  record Target(String file, String anchor, boolean isChapter) {}

  String id(String chapterPage, String anchor) {
    return wholeBook ? chapterPage + ":" + (anchor.equals(Slugs.TOP) ? "" : anchor) : anchor;
  }

  String href(Target target) {
    if (wholeBook && target.isChapter()) {
      return "#" + RelativeUrls.encode(id(target.file(), target.anchor()));
    }
    if (target.file().equals(page) && !target.anchor().isEmpty()) {
      return "#" + RelativeUrls.encode(target.anchor());
    }
    return RelativeUrls.rootFrom(page) + RelativeUrls.of(target.file(), target.anchor());
  }
}
