package dev.hqlbook.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.json.ValueExcerpt;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import java.util.List;
import org.junit.jupiter.api.Test;

class SecretsTest {
  private final Secrets secrets = new Secrets();

  private SourceDiagnostic hidden(String text) {
    Failure failure = new Failure(Kind.INVALID_ARGUMENT, text, new Span(new Source("p", ""), 0, 0));
    return secrets.hiddenIn(failure.with(Note.BINDINGS, text).toDiagnostic(Phase.EXECUTE, false));
  }

  @Test
  void aValueIsHiddenHoweverItIsEscapedAndWhereverItIsCut() {
    String secret = "Q\"Z\\\n\u0001🔑" + "QZ".repeat(80);
    secrets.add("KEY", secret);
    for (int before = 0; before < 118; before++) {
      String text = "-".repeat(before) + secret;
      StringValue value = new StringValue(text);
      for (String shown :
          List.of(text, Printer.cut(text), Printer.brief(value), ValueExcerpt.of(value))) {
        String message = hidden(shown).message();
        assertTrue(message.matches("\"?-*<env KEY>…?"), message);
      }
    }
  }

  @Test
  void aPieceThatTheProgramSplitOffIsHidden() {
    secrets.add("URL", "db://ferry:slackwater@harbour\n");
    assertEquals("\"<env URL>\" is repeated", hidden("\"slackwater\" is repeated").message());
  }

  @Test
  void theWordAtWhichAParserGaveUpIsHidden() {
    secrets.add("KEY", "slack!water");
    assertEquals("`<env KEY>` is not a value", hidden("`slack` is not a value").message());
  }

  @Test
  void aValueIsNamedByItsOwnVariableThoughAnotherHoldsIt() {
    secrets.add("PATH", "/home/ferry/bin:/bin");
    secrets.add("HOME", "/home/ferry");
    assertEquals("no <env HOME> here", hidden("no /home/ferry here").message());
  }

  @Test
  void aShortValueIsHiddenOnlyAmongData() {
    secrets.add("PIN", "12");
    secrets.add("EMPTY", "");
    SourceDiagnostic diagnostic = hidden("line 12: \"pin 12\", '12', \"120\"");
    assertEquals("line 12: \"pin <env PIN>\", '<env PIN>', \"120\"", diagnostic.message());
    assertEquals("<env PIN>, position 12", hidden("12, position 12").notes().get(Note.BINDINGS));
  }
}
