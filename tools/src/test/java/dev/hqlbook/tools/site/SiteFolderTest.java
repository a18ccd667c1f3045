package dev.hqlbook.tools.site;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.BookException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteFolderTest {
  @TempDir Path out;
  @TempDir Path elsewhere;

  private void write(String... names) throws IOException {
    SortedMap<String, String> pages = new TreeMap<>();
    for (String name : names) {
      pages.put(name, "ours");
    }
    SiteFolder.write(new Site(pages, new TreeMap<>(), List.of()), out);
  }

  @Test
  void removesOnlyWhatItWrote() throws IOException {
    write("index.html", "old/a b\n.html", "shared/b.html");
    Files.writeString(out.resolve("shared/CNAME"), "theirs");
    write("index.html");
    assertFalse(Files.exists(out.resolve("old")));
    assertFalse(Files.exists(out.resolve("shared/b.html")));
    assertEquals("theirs", Files.readString(out.resolve("shared/CNAME")));
  }

  @Test
  void changesNothingWhenAUsersFileIsInTheWay() throws IOException {
    Files.writeString(out.resolve("index.html"), "theirs");
    assertThrows(BookException.class, () -> write("a.html", "index.html"));
    assertEquals("theirs", Files.readString(out.resolve("index.html")));
    assertFalse(Files.exists(out.resolve("a.html")));
  }

  @Test
  void neitherItsListNorALinkLeadsOutside() throws IOException {
    Path theirs = Files.writeString(elsewhere.resolve("a.html"), "theirs");
    Files.createSymbolicLink(out.resolve("folder"), elsewhere);
    Files.createSymbolicLink(out.resolve("index.html"), theirs);
    String list =
        String.join(
            "\n",
            "hql-book site 1",
            "index.html",
            "folder/a.html",
            theirs.toString(),
            out.relativize(theirs).toString());
    Files.writeString(out.resolve(SiteFolder.LIST), list);
    write("index.html");
    assertThrows(BookException.class, () -> write("folder/b.html"));
    assertEquals("theirs", Files.readString(theirs));
    assertTrue(Files.isSymbolicLink(out.resolve("folder")));
  }
}
