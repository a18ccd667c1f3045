package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Books to test and to build, each with a twin for the peer. They are the same on every machine.
 */
final class Books {
  static final int EXAMPLES_PER_CHAPTER = 100;

  private static final int CHAPTER_BYTES = 7_600;
  private static final int VOCABULARY = 3_000;

  private static final String EXAMPLE =
      """

      ## Example %d

      ```hql
      %s | filter(n => n < %d) | map(n => n * 3) | sum
      ```

      ```text
      %d
      ```
      """;

  /** The arguments are those of {@link #EXAMPLE}. */
  private static final String TRANSCRIPT =
      """

      ## Example %d

      ```console
      $ jq -n '%s | map(select(. < %d) * 3) | add'
      %d
      ```
      """;

  /** As under cram, each file has one shell, and the two streams are one. */
  private static final String SHELL_SETTINGS =
      """
      command = "jq"
      default-engine = "jq"
      shell = "sh"
      output = "merged"
      session = "chapter"
      engines.jq.command = "jq"
      """;

  private static final String CRAM_EXAMPLE =
      """
        $ jq -n '%s | map(select(. < %d) * 3) | add'
        %d

      """;

  private static final String SECTION =
      """

      ## Part %d: %s

      %s **%s** `%s` %s, as [the next chapter](%s.md) shows.

      ```hql
      [%1$d, 100] | sum
      ```

      ```text
      %d
      ```

      | Term | Use |
      |---|---|
      | `%s` | %s |
      """;

  private final Random random = new Random(1);
  private final List<String> vocabulary = new ArrayList<>();

  private Books() {
    while (vocabulary.size() < VOCABULARY) {
      StringBuilder word = new StringBuilder();
      for (int syllables = random.nextInt(1, 5); syllables > 0; syllables--) {
        word.append(letterOf("bdfgjklmnprstvz")).append(letterOf("aeiou"));
      }
      vocabulary.add(word.toString());
    }
  }

  /** Writes {@code book}, of small sums in HQL, and {@code cram}, of the same sums by jq. */
  static void writeExamples(Path folder, int count) throws IOException {
    writeSums(folder, count, EXAMPLE);
  }

  /** The same, but the book too runs jq, in a real shell. */
  static void writeTranscripts(Path folder, int count) throws IOException {
    writeSums(folder, count, TRANSCRIPT);
    write(folder.resolve("book/book.toml"), SHELL_SETTINGS);
  }

  private static void writeSums(Path folder, int count, String form) throws IOException {
    Random random = new Random(1);
    for (int chapter = 0; chapter < count / EXAMPLES_PER_CHAPTER; chapter++) {
      StringBuilder ours = new StringBuilder("# " + title(chapter) + "\n");
      StringBuilder theirs = new StringBuilder();
      for (int example = 0; example < EXAMPLES_PER_CHAPTER; example++) {
        List<Integer> numbers = random.ints(5, 0, 1_000).boxed().toList();
        int limit = numbers.get(0) + 1;
        int sum = numbers.stream().filter(n -> n < limit).mapToInt(n -> n * 3).sum();
        ours.append(form.formatted(example, numbers, limit, sum));
        theirs.append(CRAM_EXAMPLE.formatted(numbers, limit, sum));
      }
      write(folder.resolve("book/" + name(chapter) + ".md"), ours);
      write(folder.resolve("cram/" + name(chapter) + ".t"), theirs);
    }
  }

  /** Writes chapters of 8 KB to {@code src}, which is a book to us and the source to mdBook. */
  static void writeProse(Path folder, int count) throws IOException {
    Books books = new Books();
    StringBuilder summary = new StringBuilder("# Summary\n\n");
    for (int chapter = 0; chapter < count; chapter++) {
      StringBuilder text = new StringBuilder("# " + title(chapter) + "\n");
      for (int part = 1; text.length() < CHAPTER_BYTES; part++) {
        text.append(books.section(part, name((chapter + 1) % count)));
      }
      write(folder.resolve("src/" + name(chapter) + ".md"), text);
      summary.append("- [" + title(chapter) + "](" + name(chapter) + ".md)\n");
    }
    write(folder.resolve("src/SUMMARY.md"), summary);
    write(folder.resolve("book.toml"), "[book]\ntitle = \"Prose\"\n");
  }

  static String name(int chapter) {
    return "chapter-" + (10_000 + chapter);
  }

  static String title(int chapter) {
    return "Chapter " + chapter;
  }

  private String section(int part, String next) {
    return SECTION.formatted(
        part,
        words(2),
        words(38),
        words(2),
        words(1),
        words(28),
        next,
        part + 100,
        words(1),
        words(8));
  }

  /** As in real prose, a word's frequency is inverse to its rank. */
  private String words(int count) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < count; i++) {
      text.add(vocabulary.get((int) StrictMath.pow(VOCABULARY, random.nextDouble()) - 1));
    }
    return text.toString();
  }

  private char letterOf(String letters) {
    return letters.charAt(random.nextInt(letters.length()));
  }

  private static void write(Path file, CharSequence text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
