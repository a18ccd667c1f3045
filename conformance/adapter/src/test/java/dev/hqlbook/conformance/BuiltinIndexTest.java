package dev.hqlbook.conformance;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.fail;

import dev.hqlbook.Hql;
import dev.hqlbook.Hql.Description;
import dev.hqlbook.conformance.book.Slugs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Generates the book's index of built-ins from their declarations, and fails if it is stale. */
class BuiltinIndexTest {
  private static final Path INDEX = Path.of("../../book/language/builtins.md");
  private static final Path FRESH = Path.of("target/builtins.md");

  private static final String INTRODUCTION =
      """
      <!-- Generated from the declarations in dev.hqlbook.library by BuiltinIndexTest. -->

      # Index of built-ins

      Every built-in, with its signatures in the order in which a call tries them. \
      `hql help NAME` prints the same. The first parameter is the input, which \
      [a pipe or a dot](pipes.md#three-ways-to-call-a-built-in) may supply. \
      A signature is written as a `fn` is, with these additions:

      | Notation | Meaning |
      |---|---|
      | `limit: Int = 0` | a default |
      | `on?: T` | an argument that may be left out |
      | `*` | the parameters after it go by name only |
      | `Any` | a value of any type |
      | `Like<T>` | anything that `==` can compare with a `T` |
      | `Sortable` | an Orderable type, Data, or an Option of either |
      | `SortKey` | a Sortable, a list of keys, or `desc` of a key |
      | `Type<T>` | the name of a type |

      The built-ins by family:

      | Family | Names |
      |---|---|
      """;

  @Test
  void theIndexSaysWhatTheDeclarationsSay() throws IOException {
    String fresh = index(Hql.builtins());
    if (!fresh.equals(Files.readString(INDEX))) {
      Files.createDirectories(FRESH.getParent());
      Files.writeString(FRESH, fresh);
      fail(
          "the index is stale: cp conformance/adapter/target/builtins.md book/language/builtins.md");
    }
  }

  private static String index(List<Description> builtins) {
    Map<String, Set<String>> families = new LinkedHashMap<>();
    Map<String, List<Description>> byName =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.reverseOrder()));
    for (Description one : builtins) {
      families.computeIfAbsent(one.family(), family -> new LinkedHashSet<>()).add(one.name());
      byName.computeIfAbsent(one.name(), name -> new ArrayList<>()).add(one);
    }
    Slugs slugs = new Slugs();
    Map<String, String> links = new HashMap<>();
    byName.keySet().forEach(name -> links.put(name, "[`" + name + "`](#" + slugs.next(name) + ")"));

    StringBuilder page = new StringBuilder(INTRODUCTION);
    families.forEach(
        (family, names) ->
            page.append(
                "| %s | %s |\n"
                    .formatted(family, names.stream().map(links::get).collect(joining(", ")))));
    byName.forEach((name, overloads) -> page.append(entry(name, overloads)));
    return page.toString();
  }

  /** Overloads that follow one another with one description share a block. */
  private static String entry(String name, List<Description> overloads) {
    StringBuilder entry = new StringBuilder("\n## `" + name + "`\n");
    Set<String> signatures = new LinkedHashSet<>();
    for (int i = 0; i < overloads.size(); i++) {
      Description one = overloads.get(i);
      signatures.addAll(one.signatures());
      if (i + 1 == overloads.size() || !overloads.get(i + 1).text().equals(one.text())) {
        String needs = one.module() == null ? "" : " Needs `import " + one.module() + "`.";
        entry.append(
            "\n```signature\n%s\n```\n\n%s%s\n"
                .formatted(String.join("\n", signatures), one.text(), needs));
        signatures.clear();
      }
    }
    return entry.toString();
  }
}
