package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.transcript.ShellCommand;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The panes of a card that show bytes: what a step printed, and the content of files. */
final class Panes {
  private static final Pattern EXCERPT = Pattern.compile("[ \\d]*+\\|");
  private static final Pattern CARETS = Pattern.compile("( *+\\|\\s*+)(\\^.*)");

  private Panes() {}

  /** What a step printed: output, error and status, each if there is any. */
  static void result(Html html, Step step, Output output) {
    String file = fileShownBy(step);
    if (file != null && output.status() == 0) {
      pane(html, "written", "File", file, output.stdout());
    } else if (!output.stdout().isEmpty()) {
      pane(html, "output", step.command() == null ? "Output" : "", "", output.stdout());
    }
    if (!output.stderr().isEmpty()) {
      String status = output.status() == 0 ? "" : "exit " + output.status();
      pane(
          html,
          "error",
          output.status() == 0 ? "Standard error" : "Error",
          status,
          output.stderr());
    } else if (output.status() != 0) {
      html.markup("<div class=\"pane status result\">");
      label(html, "div", "Status", "exit " + output.status());
      html.markup("</div>\n");
    }
  }

  /** The file that a step does nothing but show, so that its name can stand for the command. */
  static @Nullable String fileShownBy(Step step) {
    List<ShellCommand> commands = step.pipeline().commands();
    ShellCommand first = commands.get(0);
    boolean plain = commands.size() == 1 && first.to() == null && first.arguments().size() == 1;
    return plain && first.name().equals("cat") ? first.arguments().get(0) : null;
  }

  static void pane(Html html, String style, String title, String name, Bytes content) {
    html.markup("<div class=\"pane " + style + " result\">");
    if (!title.isEmpty()) {
      label(html, "div", title, name);
    }
    if (style.equals("error") && isText(content) && content.endsLine()) {
      diagnostics(html, withoutLastLineFeed(content.text()));
    } else {
      bytes(html, content);
    }
    html.markup("</div>\n");
  }

  /**
   * Renders diagnostics so that messages wrap, while source lines stay aligned with their carets.
   */
  private static void diagnostics(Html html, String text) {
    html.markup("<pre><code>");
    String[] lines = text.split("\n", -1);
    boolean inExcerpt = false;
    for (int i = 0; i < lines.length; i++) {
      boolean quoted = EXCERPT.matcher(lines[i]).lookingAt();
      if (quoted != inExcerpt) {
        html.markup(quoted ? "<span class=\"excerpt\">" : "</span>");
        inExcerpt = quoted;
      }
      Matcher carets = CARETS.matcher(lines[i]);
      if (carets.matches()) {
        html.text(carets.group(1)).element("span", carets.group(2), "class", "carets");
      } else if (quoted) {
        html.text(lines[i]);
      } else {
        html.element("span", lines[i], "class", "message");
      }
      html.markup(i + 1 < lines.length ? "\n" : "");
    }
    html.markup(inExcerpt ? "</span></code></pre>" : "</code></pre>");
  }

  static void label(Html html, String tag, String title, String name) {
    html.open(tag, "class", "label").text(title);
    if (!name.isEmpty()) {
      html.markup(" ").element("b", name);
    }
    html.close(tag);
  }

  /** Shows any bytes, with those that could not be seen spelt as escapes. */
  static void bytes(Html html, Bytes content) {
    html.markup("<pre><code>");
    String text = withoutLastLineFeed(content.text());
    if (isText(content)) {
      html.text(text);
    } else if (Bytes.of(content.text()).equals(content)) {
      text.codePoints().mapToObj(Character::toString).forEach(c -> character(html, c));
    } else {
      html.text(
          Escapes.encode(content.endsLine() ? content.slice(0, content.size() - 1) : content));
    }
    if (content.isEmpty() || !content.endsLine()) {
      html.element("span", content.isEmpty() ? "empty" : " no newline", "class", "unseen");
    }
    html.markup("</code></pre>");
  }

  /** Whether bytes show as they are, and so come back unchanged from an editor. */
  static boolean isText(Bytes content) {
    String text = content.text().replace('\t', ' ');
    return text.indexOf(0xFFFD) < 0 && Escapes.printable(text).equals(text);
  }

  static String withoutLastLineFeed(String text) {
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }

  private static void character(Html html, String character) {
    String spelt = character.equals("\t") ? character : Escapes.printable(character);
    if (spelt.equals(character)) {
      html.text(character);
    } else {
      html.element("span", spelt, "class", "escape");
    }
  }
}
