package dev.hqlbook;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class HqlTest {
  @Test
  void namesAreStyledByWhereTheyStand() {
    assertEquals(
        List.of(
            "BUILTIN tap",
            "SYMBOL (",
            "BUILTIN stdin",
            "SYMBOL ,",
            "TYPE Json",
            "SYMBOL )",
            "SYMBOL |",
            "KEYWORD tee",
            "NAME size",
            "SYMBOL =",
            "BUILTIN take",
            "SYMBOL (",
            "NAME e",
            "SYMBOL .",
            "NAME type",
            "SYMBOL )",
            "COMMENT // why"),
        styled("tap(stdin, Json) | tee size = take(e.type) // why"));
  }

  @Test
  void textThatIsNoProgramStillHasTokens() {
    assertEquals(
        List.of("NUMBER 1", "MISTAKE §", "STRING \"a\"", "MISTAKE \"open"),
        styled("1 § \"a\" \"open"));
  }

  private static List<String> styled(String program) {
    return Hql.tokens(program).stream()
        .map(piece -> piece.style() + " " + program.substring(piece.start(), piece.end()))
        .toList();
  }
}
