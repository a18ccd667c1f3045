package dev.hqlbook.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.Fuzzing;
import dev.hqlbook.conformance.book.BookException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** What chooses examples takes any text. */
class SelectorFuzzTest {
  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 2000, seed = "1")
  void aFilterAgreesWithTheRegularExpressionOfTheSameMeaning(
      @ForAll @Chars({'a', '/', '#', '*', '?'}) @StringLength(max = 6) String glob,
      @ForAll @Chars({'a', '/', '#', '*'}) @StringLength(max = 6) String id) {
    assertEquals(
        id.matches(glob.replace("*", ".*").replace('?', '.')), WildcardPattern.matches(glob, id));
  }

  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 1000, seed = "2")
  void aShardIsRefusedOrReadsBackAsWritten(
      @ForAll @Chars({'0', '1', '9', '/', '-', '٣'}) @StringLength(max = 12) String text) {
    try {
      assertEquals(text, Shard.parse(text).label());
    } catch (BookException refused) {
      assertTrue(refused.getMessage().endsWith("`" + text + "`"));
    }
  }
}
