package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The answers of runs whose outputs differ by design. A run that skipped work throws. */
final class Outcomes {
  private Outcomes() {}

  /** Of a test run, whose output must have this {@code summary}. */
  static Contender.Answer passing(String summary) {
    Pattern whole = Pattern.compile("\\b" + Pattern.quote(summary) + "\\b");
    return folder -> {
      if (!whole.matcher(Files.readString(folder.resolve(Contender.STDOUT))).find()) {
        throw new IOException("its output does not say `" + summary + "`");
      }
      return "every example passes";
    };
  }

  /** Of a site in {@code out}, which must have a search index and a page for each chapter. */
  static Contender.Answer site(int chapters) {
    return folder -> {
      Path site = folder.resolve("out");
      for (int chapter = 0; chapter < chapters; chapter++) {
        Path page = site.resolve(Books.name(chapter) + ".html");
        if (!Files.readString(page).contains("<title>" + Books.title(chapter) + " ")) {
          throw new IOException(page.getFileName() + " is not its chapter");
        }
      }
      try (Stream<Path> files = Files.walk(site)) {
        if (files.noneMatch(
            file -> site.relativize(file).toString().matches(".*search.*index.*"))) {
          throw new IOException("the site has no search index");
        }
      }
      return "every chapter has a page";
    };
  }
}
