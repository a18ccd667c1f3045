package dev.hqlbook.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.library.Catalog;
import java.util.List;
import java.util.Set;

class UsedKeysTest {
  @org.junit.jupiter.api.Test
  void findsKeysInLambdasAndGeneratorsAndTheFieldsOfRecords() {
    String program =
        """
        type Tag { label: String }
        fn ids(rows: List<Data>): Seq<Option<Data>> {
          for row in rows {
            yield row.id
          }
        }
        [{unread: 1}] | map(row => row.user.name)
        """;
    Checked checked =
        new Checker(Catalog.STANDARD, ModuleFinder.NONE)
            .check(new Source("test", program), RunOptions.NONE);
    assertEquals(List.of(), checked.diagnostics());
    assertEquals(Set.of("label", "id", "user", "name"), checked.usedKeys());
  }
}
