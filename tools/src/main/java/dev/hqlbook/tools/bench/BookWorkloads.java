package dev.hqlbook.tools.bench;

import java.nio.file.Path;
import java.util.List;

/** What is measured of start-up, the harness and the site, at one size. */
final class BookWorkloads {
  private final Path data;
  private final Size size;
  private final String hql;
  private final String hqlBook;

  /** {@code bin} holds our launchers, and {@code data} is where inputs are kept. */
  BookWorkloads(Path bin, Path data, Size size) {
    this.data = data;
    this.size = size;
    this.hql = bin.resolve("hql").toString();
    this.hqlBook = bin.resolve("hql-book").toString();
  }

  List<Workload> all() {
    return size == Size.LARGE
        ? List.of(growth(), site())
        : List.of(startUp(), examples(), port(), shell(), site());
  }

  private Workload startUp() {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = Hello.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return new Workload(
        "start-up",
        "`1 + 1`",
        List.of(),
        Ratio.TIME,
        Contender.ofDocuments("hql", hql, "1 + 1"),
        Contender.ofDocuments("hello world", java, "-cp", classes, Hello.class.getName()),
        List.of());
  }

  private Workload examples() {
    return againstCram("examples", examplesOf(size), test("hql", size));
  }

  private Workload port() {
    return againstCram(
        "port", examplesOf(size), test("hql", size, "--port", "'" + hql + "' --jsonl"));
  }

  private Workload shell() {
    BenchInput book =
        BenchInput.in(data, "transcripts", size.examples, "", Books::writeTranscripts);
    Contender.Answer passing = Outcomes.passing(size.examples + " passed");
    return againstCram(
        "shell", book, new Contender("hql", passing, hqlBook, "test", book + "/book"));
  }

  private Workload againstCram(String name, BenchInput book, Contender ours) {
    String summary =
        "Ran " + size.examples / Books.EXAMPLES_PER_CHAPTER + " tests, 0 skipped, 0 failed";
    Contender cram = new Contender("cram", Outcomes.passing(summary), "cram", book + "/cram");
    String amount = Figures.count(size.examples) + " examples";
    return new Workload(name, amount, List.of(book), Ratio.SPEED, ours, cram, List.of());
  }

  /** Cram would take minutes here, and the question is whether our time grows in proportion. */
  private Workload growth() {
    return new Workload(
        "examples",
        Figures.count(size.examples) + " examples",
        List.of(examplesOf(size), examplesOf(Size.USUAL)),
        Ratio.TIME,
        test("hql", size),
        test("our " + Figures.count(Size.USUAL.examples), Size.USUAL),
        List.of());
  }

  private Workload site() {
    BenchInput book = BenchInput.in(data, "prose", size.chapters, "", Books::writeProse);
    Contender.Answer pages = Outcomes.site(size.chapters);
    return new Workload(
        "site",
        Figures.count(size.chapters) + " chapters",
        List.of(book),
        Ratio.SPEED,
        new Contender("hql", pages, hqlBook, "site", "--no-run", book + "/src", "--out", "out"),
        new Contender("mdBook", pages, "mdbook", "build", book.toString(), "--dest-dir", "out"),
        List.of());
  }

  private Contender test(String name, Size of, String... options) {
    String summary = of.examples + " passed";
    return new Contender(name, Outcomes.passing(summary), hqlBook, "test", examplesOf(of) + "/book")
        .with(options);
  }

  private BenchInput examplesOf(Size of) {
    return BenchInput.in(data, "examples", of.examples, "", Books::writeExamples);
  }
}
