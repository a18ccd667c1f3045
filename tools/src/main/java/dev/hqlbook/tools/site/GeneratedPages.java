package dev.hqlbook.tools.site;

import java.util.Set;

/** The names of the pages that are no chapters. They give way to a chapter of the same name. */
record GeneratedPages(String contents, String print, String conformance, String missing) {
  static GeneratedPages beside(Set<String> chapterPages) {
    return new GeneratedPages(
        free("contents", chapterPages),
        free("print", chapterPages),
        free("conformance", chapterPages),
        free("404", chapterPages));
  }

  private static String free(String stem, Set<String> taken) {
    String name = stem + ".html";
    for (int number = 1; taken.contains(name); number++) {
      name = stem + "-" + number + ".html";
    }
    return name;
  }
}
