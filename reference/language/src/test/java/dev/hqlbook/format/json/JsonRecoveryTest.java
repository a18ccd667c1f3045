package dev.hqlbook.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A bad line costs only itself, however the bytes arrive. */
class JsonRecoveryTest {
  private static final List<String> BAD =
      List.of(
          "{\"n\": 1",
          "{\"n\": \"cut",
          "{\"n\": tru}",
          "{\"n\": \"\u00FF\"}",
          "{\"n\": \"\u00E2\u0082",
          "{\"n\": 1e9999}",
          "panic: no route",
          "\u0000\u0000\u0000",
          "[".repeat(1100));

  @Test
  void everyGoodLineIsReadAndEveryBadOneReportedAtItsLine() {
    for (int seed = 0; seed < 600; seed++) {
      Samples samples = new Samples(seed);
      StringBuilder text = new StringBuilder();
      List<String> good = new ArrayList<>();
      List<String> badLines = new ArrayList<>();
      for (int line = 1; line <= 30; line++) {
        boolean bad = samples.random.nextInt(4) == 0;
        text.append(seed % 3 == 0 ? " \t" : "");
        text.append(bad ? samples.pick(BAD) : "{\"n\": " + line + "}");
        text.append(samples.pick(List.of("\n", "\r\n")));
        (bad ? badLines : good).add(bad ? "line " + line : "{n: " + line + "}");
      }
      byte[] bytes = text.toString().getBytes(ISO_8859_1);
      for (Format format : List.of(Formats.JSON_LINES, Formats.JSON)) {
        for (FormatInput input :
            List.of(
                Codecs.input(bytes),
                Codecs.input(bytes).inBlocksOf(40),
                FormatInput.of("in", Codecs.trickle(bytes, samples.random)))) {
          List<String> reported = new ArrayList<>();
          input.recovering(
              failure -> reported.add(failure.getMessage().replaceAll(".*(line \\d+).*", "$1")));
          assertEquals(good, Codecs.outcome(format, input), text.toString());
          assertEquals(badLines, reported, text.toString());
        }
      }
    }
  }
}
