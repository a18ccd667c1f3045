package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Verdict;
import dev.hqlbook.tools.site.Place.Target;
import java.util.List;

/** The foot of an example's card: what each engine made of it. */
record VerdictFooter(EngineResults standings, String conformancePage) {
  void caption(Html html, Example example, Place place) {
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
        explained(html, example, result.verdict(), engine, place);
      }
    }
    html.markup("</figcaption>\n");
  }

  private static Html name(Html html, String word, EngineResults.Engine engine) {
    return html.element("b", word).markup(" on ").text(engine.name());
  }

  private void explained(
      Html html, Example example, Verdict verdict, EngineResults.Engine engine, Place place) {
    boolean failed = verdict.kind().failed();
    html.open("details", "class", failed ? "verdict failed" : "verdict");
    String word = verdict instanceof Verdict.Differed ? "failed" : verdict.kind().label();
    name(html.markup("<summary>"), word, engine).markup("</summary>");
    if (failed) {
      // A browser unfolds the details that hold a link's target, even without scripts.
      Target diff = engine.failures().diffOf(example);
      html.open("pre", "id", place.id(diff.file(), diff.anchor())).markup("<code>");
    } else {
      html.markup("<pre><code>");
    }
    if (verdict instanceof Verdict.Differed differed) {
      differed.mismatches().forEach(mismatch -> diff(html, mismatch));
    } else if (verdict instanceof Verdict.Broke broke) {
      html.text(broke.reason());
    } else if (verdict instanceof Verdict.Skipped skipped) {
      html.text(skipped.reason());
    }
    html.markup("</code></pre>");
    if (failed) {
      trail(html, example, engine.failures(), place);
    }
    html.close("details");
  }

  /** Links from a failure to the list of all, and to the next. */
  private void trail(Html html, Example example, Failures failures, Place place) {
    List<Example> all = failures.examples();
    int next = failures.indexOf(example) + 1;
    html.markup("<p class=\"trail\">").element("span", "Failure " + next + " of " + all.size());
    Target list = new Target(conformancePage, failures.listAnchor(), false);
    html.element("a", "All failures", "href", place.href(list));
    if (next < all.size()) {
      html.element("a", "Next failure", "href", place.href(failures.diffOf(all.get(next))));
    }
    html.close("p");
  }

  private static void diff(Html html, Mismatch mismatch) {
    html.text(mismatch.summary()).markup("\n");
    for (String line : mismatch.diff().lines().toList()) {
      String tag = line.startsWith("-") ? "del" : line.startsWith("+") ? "ins" : "span";
      html.element(tag, line).markup("\n");
    }
  }
}
