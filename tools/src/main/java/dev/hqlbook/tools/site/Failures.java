package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.tools.site.Place.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The examples that one engine failed, in reading order, and where the site shows them. */
final class Failures {
  private final int engineNumber;
  private final List<Example> examples = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();

  Failures(int engineNumber, Book book, Map<String, Result> results) {
    this.engineNumber = engineNumber;
    for (Example example : book.examples()) {
      Result result = results.get(example.id());
      if (result != null && result.verdict().kind().failed()) {
        positions.put(example.id(), examples.size());
        examples.add(example);
      }
    }
  }

  List<Example> examples() {
    return examples;
  }

  /** The index of an example among the failures, or -1. */
  int indexOf(Example example) {
    return positions.getOrDefault(example.id(), -1);
  }

  /** The diff in a failed example's card. */
  Target diffOf(Example example) {
    String anchor = ExampleCards.anchorOf(example) + ":" + engineNumber;
    return new Target(RelativeUrls.pageOf(example.chapter()), anchor, true);
  }

  /** The anchor of their list on the conformance page. */
  String listAnchor() {
    return "failures:" + engineNumber;
  }
}
