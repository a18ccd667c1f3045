package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Builds a book's static site ({@code book/harness/site.md}). The same book and reports always give
 * the same bytes.
 */
public final class SiteBuilder {
  private static final String INDEX = "index.html";

  /** All that is made from one chapter. */
  private record Rendered(
      Document document,
      String page,
      String printed,
      String searchRows,
      List<String> problems,
      List<String> brokenLinks) {}

  private final Book book;
  private final EngineResults standings;
  private final List<Document> documents;
  private final Set<String> chapterPages;
  private final GeneratedPages own;
  private final BookFiles files;
  private final LinkResolver links;
  private final Contents contents;
  private final SiteSettings settings;
  private final Layout layout;
  private final ExampleCards examples;
  private final SortedMap<String, String> made = new TreeMap<>();
  private final List<String> problems = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  private SiteBuilder(Book book, List<Report> reports) throws IOException {
    this.book = book;
    this.standings = EngineResults.of(book, reports);
    this.documents = book.chapters().parallelStream().map(Document::of).toList();
    this.chapterPages = documents.stream().map(Document::page).collect(Collectors.toSet());
    this.own = GeneratedPages.beside(chapterPages);
    this.files = new BookFiles(book);
    Map<String, String> linkable = new HashMap<>(Map.of("", INDEX, Book.SUMMARY, own.contents()));
    List.of(INDEX, own.contents(), own.print()).forEach(page -> linkable.put(page, page));
    if (!reports.isEmpty()) {
      linkable.put(own.conformance(), own.conformance());
    }
    this.links = new LinkResolver(documents, linkable, files);
    this.contents =
        new Contents(book, own.contents(), reports.isEmpty() ? null : own.conformance());
    this.settings = SiteSettings.of(book);
    this.layout = new Layout(book, contents, own, settings.editUrl());
    Highlighter highlighter = new Highlighter(book.config(), documents);
    this.examples =
        new ExampleCards(
            book,
            highlighter,
            new BuiltinExamples(documents, highlighter),
            new VerdictFooter(standings, own.conformance()));
  }

  /**
   * Builds a site in memory.
   *
   * @param reports the runs whose verdicts it shows, if any
   * @throws BookException with every broken link
   */
  public static Site build(Book book, List<Report> reports) throws IOException {
    if (book.chapters().isEmpty()) {
      throw new BookException(book.path() + ": the book has no chapters");
    }
    return new SiteBuilder(book, reports).build();
  }

  private Site build() throws IOException {
    addChapters();
    addOwnPages();
    for (List<String> names : List.of(Theme.FILES, Theme.SCRIPTS)) {
      names.forEach(name -> made.put("theme/" + name, Theme.read("theme/" + name)));
    }
    SortedMap<String, Path> assets = assets();
    if (!problems.isEmpty()) {
      throw new BookException(String.join("\n", problems));
    }
    return new Site(made, assets, warnings);
  }

  private void addChapters() {
    List<Rendered> chapters = documents.parallelStream().map(this::render).toList();
    for (Rendered chapter : chapters) {
      problems.addAll(chapter.problems());
      (settings.keepsBrokenLinks() ? warnings : problems).addAll(chapter.brokenLinks());
      String name = chapter.document().page();
      if (made.put(name, chapter.page()) != null) {
        problems.add(
            chapter.document().chapter().file() + ":1: another chapter also becomes " + name);
      }
    }
    if (!chapterPages.contains(INDEX)) {
      Document first = documents.get(0);
      made.put(INDEX, layout.chapter(first, INDEX, renderer(first, INDEX, false).render()));
    }
    String printed = chapters.stream().map(Rendered::printed).collect(Collectors.joining());
    made.put(own.print(), layout.page(own.print(), book.title(), printed));
    made.put(
        "theme/search-index.js",
        SearchIndex.script(chapters.stream().map(Rendered::searchRows).toList()));
  }

  private Rendered render(Document document) {
    ChapterRenderer alone = renderer(document, document.page(), false);
    String page = layout.chapter(document, document.page(), alone.render());
    String id = new Place(own.print(), true).id(document.page(), "");
    Html printed = new Html().open("section", "class", "chapter", "id", id).markup("\n");
    printed.markup(renderer(document, own.print(), true).render()).markup("</section>\n");
    return new Rendered(
        document,
        page,
        printed.toString(),
        SearchIndex.rowsOf(document),
        alone.problems(),
        alone.brokenLinks());
  }

  private ChapterRenderer renderer(Document document, String page, boolean wholeBook) {
    return new ChapterRenderer(document, new Place(page, wholeBook), links, examples);
  }

  private void addOwnPages() {
    String all = contents.whole();
    made.put(own.contents(), layout.page(own.contents(), "Contents", "<h1>Contents</h1>\n" + all));
    made.put("theme/contents.js", "book.contents = " + SearchIndex.quote(all) + ";\n");
    made.put(own.missing(), Theme.template("missing").execute(Map.of("book", book.title())));
    if (!standings.engines().isEmpty()) {
      ConformancePage conformance = new ConformancePage(book, contents, standings);
      made.put(
          own.conformance(), layout.page(own.conformance(), "Conformance", conformance.content()));
      standings.engines().forEach(engine -> made.put(engine.badge(), conformance.badge(engine)));
    }
  }

  private SortedMap<String, Path> assets() throws IOException {
    SortedMap<String, Path> assets = new TreeMap<>(links.assets());
    Set<String> listed =
        documents.stream().map(d -> d.chapter().path()).collect(Collectors.toSet());
    for (String name : files.all()) {
      Path file = listed.contains(name) ? null : files.find(name);
      if (file != null && !LinkResolver.isChapterSource(name)) {
        assets.put(name, file);
      }
    }
    for (String name : assets.keySet()) {
      if (made.containsKey(name)) {
        problems.add(
            book.root().resolve(name) + ": the site has a page of this name; rename the file");
      }
    }
    return assets;
  }
}
