package dev.hqlbook.tools.site;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.hqlbook.conformance.run.Verdict;
import java.io.IOException;
import java.util.List;
import org.approvaltests.Approvals;
import org.approvaltests.core.Options;
import org.approvaltests.reporters.QuietReporter;
import org.junit.jupiter.api.Test;

class SiteApprovalTest {
  private static Site build() throws IOException {
    Verdict crash = new Verdict.Broke(Verdict.Kind.CRASH, 1, "killed by signal 9");
    return SiteBuilder.build(
        SmallBook.read(),
        List.of(SmallBook.rival(), SmallBook.report("partial", new Verdict.Passed(), crash)));
  }

  @Test
  void smallSite() throws IOException {
    Site site = build();
    StringBuilder text = new StringBuilder();
    site.made().keySet().forEach(name -> text.append("made ").append(name).append('\n'));
    site.copied().keySet().forEach(name -> text.append("copied ").append(name).append('\n'));
    for (String name : List.of("guide/tides.html", "badges/partial.svg", "theme/search-index.js")) {
      text.append("\n==== ").append(name).append('\n').append(site.made().get(name));
    }
    for (String name : List.of("index.html", "conformance.html")) {
      String page = site.made().get(name);
      text.append("\n==== the text of ").append(name).append('\n');
      text.append(page, page.indexOf("<article>"), page.indexOf("</article>"));
    }
    Approvals.verify(text.toString(), new Options(new QuietReporter()));
  }

  @Test
  void sameBookGivesSameSite() throws IOException {
    assertEquals(build(), build());
  }

  @Test
  void noFileHoldsMarkupFromAnExampleOrAnEngine() throws IOException {
    build()
        .made()
        .forEach(
            (name, text) -> {
              for (String markup : List.of("<i>rival", "<script>6", "<b>7", "<Harbours>")) {
                assertFalse(!name.endsWith(".js") && text.contains(markup), markup + " in " + name);
              }
            });
  }
}
