package dev.hqlbook.io.fs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GlobTest {
  private final Random random = new Random(Long.getLong("fuzz.seed", 7));

  @Test
  void agreesWithTheRegularExpressionOfTheSameMeaning() {
    for (int i = 0; i < 5000; i++) {
      List<String> pattern = segments("a", "b", "*", "?", "[a-b]", "[!a]");
      pattern.replaceAll(part -> part.contains("**") || random.nextInt(4) == 0 ? "**" : part);
      StringBuilder regex = new StringBuilder();
      for (String part : pattern) {
        String one = part.replace("[!", "[^/").replace("*", "[^/]*").replace("?", "[^/]");
        regex.append(part.equals("**") ? "(/[^/]+)*" : "/" + one);
      }
      String path = String.join("/", segments("a", "b", "c"));
      Glob glob = new Glob(String.join("/", pattern));
      assertEquals(
          ("/" + path).matches(regex.toString()),
          glob.matches(new PathValue(path)),
          glob.show() + " on " + path);
    }
  }

  @Test
  void anyTextIsAGlobOrIsRefused() {
    for (int round = Integer.getInteger("fuzz.rounds", 5000); round > 0; round--) {
      String text = String.join("", segments("[", "]", "!", "-", "*", "?", "/", ".", "\\", "😀"));
      String path = String.join("/", segments("a", "-", "]", "😀", ""));
      try {
        boolean matches = new Glob(text).matches(new PathValue(path));
        assertTrue(!matches || Glob.hasWildcard(text) || !path.contains("a"), text + " on " + path);
      } catch (Failure refused) {
        assertEquals(Kind.INVALID_ARGUMENT, refused.kind(), text);
      }
    }
  }

  @Test
  void aClassOfManyMembersMatches() {
    Glob glob = new Glob("[" + "a".repeat(200_000) + "b]");
    assertTrue(glob.matches(new PathValue("b")));
    assertFalse(glob.matches(new PathValue("c")));
  }

  @Test
  void manyWildcardsDoNotBacktrackWithoutEnd() {
    assertFalse(new Glob("*a".repeat(50) + "b").matches(new PathValue("a".repeat(250))));
  }

  private List<String> segments(String... pieces) {
    List<String> segments = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      String last = random.nextBoolean() ? pieces[random.nextInt(pieces.length)] : "";
      segments.add(pieces[random.nextInt(pieces.length)] + last);
    }
    return segments;
  }
}
