package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Levels;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.conformance.run.Verdict;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Writes JUnit XML with a suite per chapter, in which a known failure is a skip ({@code
 * book/harness/reports.md}).
 */
final class JunitReport {
  /** A test case; {@code outcome} names its child element, and is empty for a pass. */
  private record Case(
      String name,
      String file,
      int line,
      long micros,
      String outcome,
      String message,
      String text) {}

  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String write(Report report, Gate gate) {
    Map<String, List<Case>> suites = new LinkedHashMap<>();
    report
        .byChapter()
        .forEach(
            (chapter, results) ->
                suites.put(chapter, results.stream().map(result -> toCase(result, gate)).toList()));
    for (Gate.Objection wrong : gate.objections(report.results())) {
      suites
          .computeIfAbsent("baseline", name -> new ArrayList<>())
          .add(new Case(wrong.id(), gate.file(), wrong.line(), 0, "failure", wrong.message(), ""));
    }
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      new JunitReport(xml).document(report, suites);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to a string cannot fail", e);
    }
    return text + "\n";
  }

  private static Case toCase(Result result, Gate gate) {
    Verdict.Kind kind = result.verdict().kind();
    boolean known = gate.expects(result);
    String outcome =
        switch (known ? Verdict.Kind.SKIPPED : kind) {
          case PASSED -> "";
          case SKIPPED -> "skipped";
          case MISMATCH -> "failure";
          case CRASH, TIMEOUT, FLOOD, PROTOCOL -> "error";
        };
    String message = (known ? "known failure: " : "") + VerdictText.headline(result);
    return new Case(
        result.id(),
        result.file(),
        result.line(),
        result.micros(),
        outcome,
        message,
        VerdictText.of(result));
  }

  private void document(Report report, Map<String, List<Case>> suites) throws XMLStreamException {
    Map<String, List<Result>> chapters = report.byChapter();
    xml.writeStartDocument("UTF-8", "1.0");
    open(0, "testsuites", "name", report.book());
    counts(suites.values().stream().flatMap(List::stream).toList());
    for (Map.Entry<String, List<Case>> suite : suites.entrySet()) {
      open(1, "testsuite", "name", suite.getKey());
      counts(suite.getValue());
      open(2, "properties");
      property("engine", report.engine().name());
      List<Result> results = chapters.getOrDefault(suite.getKey(), List.of());
      for (boolean invalid : List.of(false, true)) {
        Tally tally = Tally.of(results, invalid);
        property(
            invalid ? "invalid programs" : "valid programs",
            tally.passed() + "/" + tally.total() + " passed");
      }
      for (Map.Entry<String, Tally> level : Levels.scores(report.levels(), results).entrySet()) {
        Tally tally = level.getValue();
        property("level " + level.getKey(), tally.passed() + "/" + tally.total() + " passed");
      }
      for (String allowance : report.allowances().sentences()) {
        property("allowance", allowance);
      }
      close(2);
      for (Case test : suite.getValue()) {
        testCase(suite.getKey(), test);
      }
      close(1);
    }
    close(0);
  }

  private void testCase(String suite, Case test) throws XMLStreamException {
    open(2, "testcase", "name", test.name(), "classname", className(suite), "file", test.file());
    xml.writeAttribute("line", Integer.toString(test.line()));
    xml.writeAttribute("time", seconds(test.micros()));
    if (test.outcome().isEmpty()) {
      xml.writeEndElement();
      return;
    }
    open(3, test.outcome(), "message", test.message());
    xml.writeCharacters(Escapes.printable(test.text()));
    xml.writeEndElement();
    close(2);
  }

  /** A chapter's class name, such as {@code io.reading}. Jenkins splits it at the last dot. */
  private static String className(String chapter) {
    return chapter
        .replaceFirst("\\.md$", "")
        .replaceFirst("^(?:\\.{0,2}/)+", "")
        .replace('.', '_')
        .replace('/', '.');
  }

  private void property(String name, String value) throws XMLStreamException {
    open(3, "property", "name", name, "value", value);
    xml.writeEndElement();
  }

  private void counts(List<Case> cases) throws XMLStreamException {
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", count(cases, "failure"));
    xml.writeAttribute("errors", count(cases, "error"));
    xml.writeAttribute("skipped", count(cases, "skipped"));
    xml.writeAttribute("time", seconds(cases.stream().mapToLong(Case::micros).sum()));
  }

  private void open(int depth, String element, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], Escapes.printable(attributes[i + 1]));
    }
  }

  private void close(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  private static String count(List<Case> cases, String outcome) {
    return Long.toString(cases.stream().filter(test -> test.outcome().equals(outcome)).count());
  }

  private static String seconds(long micros) {
    return BigDecimal.valueOf(micros / 1000, 3).toPlainString();
  }
}
