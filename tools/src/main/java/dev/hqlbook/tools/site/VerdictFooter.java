package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Verdict;

/** The foot of an example's card: what each engine made of it. */
final class VerdictFooter {
  private VerdictFooter() {}

  static void caption(Html html, Example example, EngineResults standings) {
    if (standings.engines().isEmpty()) {
      return;
    }
    html.markup("<figcaption>");
    for (EngineResults.Engine engine : standings.engines()) {
      Result result = engine.results().get(example.id());
      if (result == null) {
        name(html.markup("<span class=\"verdict\">"), "not run", engine).close("span");
      } else if (result.verdict() instanceof Verdict.Passed) {
        name(html.markup("<span class=\"verdict passed\">"), "passed", engine).close("span");
      } else {
        explained(html, result.verdict(), engine);
      }
    }
    html.markup("</figcaption>\n");
  }

  private static Html name(Html html, String word, EngineResults.Engine engine) {
    return html.element("b", word).markup(" on ").text(engine.name());
  }

  private static void explained(Html html, Verdict verdict, EngineResults.Engine engine) {
    html.open("details", "class", verdict.kind().failed() ? "verdict failed" : "verdict");
    String word = verdict instanceof Verdict.Differed ? "failed" : verdict.kind().label();
    name(html.markup("<summary>"), word, engine).markup("</summary><pre><code>");
    if (verdict instanceof Verdict.Differed differed) {
      differed.mismatches().forEach(mismatch -> diff(html, mismatch));
    } else if (verdict instanceof Verdict.Broke broke) {
      html.text(broke.reason());
    } else if (verdict instanceof Verdict.Skipped skipped) {
      html.text(skipped.reason());
    }
    html.markup("</code></pre></details>");
  }

  private static void diff(Html html, Mismatch mismatch) {
    html.text(mismatch.summary()).markup("\n");
    for (String line : mismatch.diff().lines().toList()) {
      String tag = line.startsWith("-") ? "del" : line.startsWith("+") ? "ins" : "span";
      html.element(tag, line).markup("\n");
    }
  }
}
