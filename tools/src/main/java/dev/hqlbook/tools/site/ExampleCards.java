package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Fence;
import dev.hqlbook.conformance.book.InputFile;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cards of a page: examples, input files and plain code. What a reader may edit under {@code
 * serve} has a {@code data-part}, named as {@link EditedExample} names it.
 */
record ExampleCards(
    Book book, Highlighter highlighter, BuiltinExamples builtins, VerdictFooter verdicts) {
  private static final Pattern FILE_NAME = Pattern.compile("[\\p{L}\\p{N}_./-]++");
  private static final int LARGEST_REPEATED_FILE = 4096;

  /** An example's anchor. It has a colon, so it differs from every heading's. */
  static String anchorOf(Example example) {
    return "example:" + example.id().substring(example.chapter().length() + 1);
  }

  /** A block that is no example. */
  String code(String content, String info, Place place) {
    Html html = new Html().markup("<div class=\"card\"><div class=\"pane code\">");
    String language = info.split("[\\s,]", 2)[0];
    source(html, language.equals("rust") ? shownOfRust(content) : content, language, place);
    return html.markup("</div></div>\n").toString();
  }

  /** As in rustdoc and mdBook, a leading {@code #} hides a line, and {@code ##} stands for one. */
  private static String shownOfRust(String code) {
    return code.replaceAll("(?m)^\\h*#(?: .*)?\\n", "").replaceAll("(?m)^(\\h*)##", "$1#");
  }

  /** Signatures, as in the index of built-ins: one to a line, which may be long. */
  String signatures(String content, Place place) {
    Html html = new Html().markup("<div class=\"card\"><div class=\"pane code\"><pre><code>");
    for (String line : content.lines().toList()) {
      highlighter.program(html.open("span", "class", "signature"), line, place);
      html.markup("\n").close("span");
    }
    return html.markup("</code></pre></div></div>\n").toString();
  }

  /** Input files that stand apart from the examples that read them. */
  String files(List<InputFile> inputs, Place place) {
    Html html = new Html().markup("<div class=\"card\">\n");
    inputs.forEach(input -> input(html, input.path(), input.content(), false, place));
    return html.markup("</div>\n").toString();
  }

  /** An example, under the input files that are written right above it. */
  String example(Example example, List<InputFile> above, String id, Place place) {
    Html html =
        new Html().open("figure", "class", "card example", "id", id, "data-id", example.id());
    html.markup("\n");
    Map<String, Bytes> elsewhere = filesNamedBy(example);
    above.forEach(input -> elsewhere.remove(input.path()));
    elsewhere.forEach((path, content) -> input(html, path, content, true, place));
    above.forEach(input -> input(html, input.path(), input.content(), false, place));
    sharedCode(html, example, place);
    if (example.program() != null) {
      program(html, example.program(), example.steps().get(0), place);
    }
    for (int i = 0; i < example.steps().size(); i++) {
      Step step = example.steps().get(i);
      if (step.command() != null) {
        String style = isImplied(example, i) ? "pane command implied" : "pane command";
        html.open("div", "class", style, "data-part", EditedExample.command(i))
            .markup("<pre><code>");
        highlighter.command(html, step.command(), place);
        html.markup("</code></pre></div>\n");
      }
      Panes.result(html, step, step.expected().output());
    }
    verdicts.caption(html, example, place);
    return html.markup("</figure>\n").toString();
  }

  /**
   * Whether the card says it all without the command: it only runs the program, or shows a file.
   */
  private boolean isImplied(Example example, int index) {
    Step step = example.steps().get(index);
    boolean first = index == 0 && example.program() != null;
    return (first && (book.config().command() + " '…'").equals(step.command()))
        || (Panes.fileShownBy(step) != null && step.expected().output().status() == 0);
  }

  /** The small files in scope that the example names, so that its card can be read alone. */
  private Map<String, Bytes> filesNamedBy(Example example) {
    Map<String, Bytes> named = new LinkedHashMap<>();
    if (example.inputs().isEmpty() && book.sharedFiles().isEmpty()) {
      return named;
    }
    Map<String, Bytes> inputs = new LinkedHashMap<>();
    example.inputs().forEach(input -> inputs.put(input.path(), input.content()));
    StringBuilder text =
        new StringBuilder(example.program() == null ? "" : example.program().content());
    example
        .steps()
        .forEach(step -> text.append(step.command() == null ? "" : step.command() + "\n"));
    for (Matcher word = FILE_NAME.matcher(text); word.find(); ) {
      Bytes content = inputs.getOrDefault(word.group(), book.sharedFiles().get(word.group()));
      if (content != null && content.size() <= LARGEST_REPEATED_FILE) {
        named.put(word.group(), content);
      }
    }
    return named;
  }

  private void input(Html html, String path, Bytes content, boolean folded, Place place) {
    String tag = folded ? "details" : "div";
    if (Panes.isText(content)) {
      html.open(tag, "class", "pane input", "data-part", EditedExample.file(path));
    } else {
      html.open(tag, "class", "pane input");
    }
    Panes.label(html, folded ? "summary" : "div", "Input", path);
    if (path.endsWith("." + book.config().language()) && Panes.isText(content)) {
      source(html, content.text(), book.config().language(), place);
    } else {
      Panes.bytes(html, content);
    }
    html.close(tag).markup("\n");
  }

  /**
   * The code that an example runs but that is written further up, folded: the blocks of {@code run:
   * with}, or the program of a transcript that stands alone.
   */
  private void sharedCode(Html html, Example example, Place place) {
    String whole = Objects.requireNonNullElse(EditedExample.wholeProgram(example), "");
    String own =
        example.program() == null ? "" : Panes.withoutLastLineFeed(example.program().content());
    String code = whole.substring(0, Math.max(0, whole.lastIndexOf(own)));
    if (!code.isEmpty()) {
      html.open("details", "class", "pane shared");
      Panes.label(
          html,
          "summary",
          example.program() == null ? "Program" : "Starts with",
          code.strip().lines().findFirst().orElse(""));
      source(html, code, book.config().language(), place);
      html.markup("</details>\n");
    }
  }

  private void program(Html html, Fence program, Step first, Place place) {
    html.open("div", "class", "pane program", "data-part", EditedExample.PROGRAM);
    String invocation = first.command() == null ? unusualInvocation(first, program) : "";
    if (!invocation.isEmpty()) {
      Panes.label(html, "div", "Run with", invocation);
    }
    source(html, program.content(), program.language(), place);
    html.markup("</div>\n");
  }

  /**
   * A label for a program that is run in an unusual way, such as only checked, since directives are
   * hidden.
   */
  private String unusualInvocation(Step step, Fence program) {
    ShellCommand command = step.pipeline().commands().get(0);
    String own =
        book.config().dialect().finalNewline()
            ? program.content()
            : Panes.withoutLastLineFeed(program.content());
    List<String> arguments = new ArrayList<>(command.arguments());
    arguments.replaceAll(a -> EditedExample.isProgram(a, own) ? BookConfig.PROGRAM : a);
    if (arguments.equals(book.config().modes().get(BookConfig.DEFAULT_MODE))) {
      return "";
    }
    arguments.replaceAll(a -> a.equals(BookConfig.PROGRAM) ? "…" : ShellWords.quote(a));
    return command.name() + " " + String.join(" ", arguments);
  }

  private void source(Html html, String content, String language, Place place) {
    highlighter.block(html, Panes.withoutLastLineFeed(content), language, place);
  }
}
