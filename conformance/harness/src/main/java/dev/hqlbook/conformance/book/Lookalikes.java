package dev.hqlbook.conformance.book;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;

/** Detects blocks that look like examples but would not run ({@code book/harness/examples.md}). */
final class Lookalikes {
  private static final String OR_IGNORE =
      ", or put <!-- run: ignore --> above it if it is no example";
  private static final Pattern OPENING = Pattern.compile("[\\s>]*+(`{3,}+|~{3,}+)\\s*+([^`]*+)");
  private static final Pattern PROMPT = Pattern.compile("[\\s>]*+\\$ ");
  private static final String ANY_PROMPT =
      "(?:\\[?[\\w.-]++@[^$%]*+|[~/][^\\s$%]*+\\h?)?[$%❯]\\h*+";
  private static final Pattern IGNORE = Pattern.compile("<!--\\s*run:\\s*ignore\\s*-->");
  private static final Set<String> OUTPUTS =
      Set.of("", "console", "output", "plain", "plaintext", "txt");
  private static final Set<String> TERMINALS =
      Set.of(
          "", "console", "text", "txt", "sh", "bash", "zsh", "shell", "shell-session", "terminal");

  private final SourceText source;
  private final BookConfig config;

  /** The language as other tools spell it: {@code {.hql}}, {@code hql{2}}, {@code {code} hql}. */
  private final Pattern language;

  /**
   * The book's command after any usual prompt: {@code $hql}, {@code % hql}, {@code me@box:~$ hql}.
   */
  private final Pattern promptedCommand;

  Lookalikes(SourceText source, BookConfig config) {
    this.source = source;
    this.config = config;
    this.promptedCommand =
        Pattern.compile(ANY_PROMPT + Pattern.quote(config.command()) + "(?:\\h|$)");
    this.language =
        Pattern.compile(
            "(?i)(?:\\{(?:[^=]*[\\s.}])?|\\.|language-)?"
                + Pattern.quote(config.language())
                + "(?![\\w+-])");
  }

  /** Whether a text has anything that could be a program's fence or a command. */
  static boolean mayHoldExample(String text, BookConfig config) {
    String fence = "(?:```|~~~)[^`~\\n]{0,80}" + Pattern.quote(config.language());
    String command = "[$%❯]\\h*+" + Pattern.quote(config.command());
    return Pattern.compile("(?im)^[\\h>]*+\\$ |" + fence + "|" + command).matcher(text).find();
  }

  /** Refuses a fence that is neither a program, a transcript, an output nor a file. */
  void refuse(Fence fence, boolean underProgram) {
    String name = fence.language().toLowerCase(Locale.ROOT);
    if (language.matcher(fence.info()).lookingAt()) {
      throw source.fault(
          fence.line(),
          "this program would not run; open its fence with ```" + config.language() + OR_IGNORE);
    }
    if (StepReader.opensWithCommand(fence.content())) {
      throw source.fault(
          fence.line(),
          "these commands would not run; open their fence with ```console"
              + (", list `"
                  + (name.isEmpty() ? "\"\"" : name)
                  + "` under `transcripts` in book.toml")
              + OR_IGNORE);
    }
    int line = fence.line();
    for (String text : fence.content().lines().map(String::strip).toList()) {
      line++;
      boolean command =
          ((name.equals("console") || config.dialect().transcripts().contains(name))
                  && text.startsWith("$ "))
              || (TERMINALS.contains(name) && promptedCommand.matcher(text).lookingAt());
      if (command && !text.endsWith(Escapes.MARK)) {
        throw source.fault(
            line,
            "this command would not run; make `$ ` the very start of a `console` fence"
                + OR_IGNORE);
      }
    }
    if (underProgram && OUTPUTS.contains(name)) {
      throw source.fault(
          fence.line(),
          "this output would not be compared; open its fence with ```text" + OR_IGNORE);
    }
  }

  /**
   * Refuses a fence that lacks its closing line, and so runs on over the next example's opening.
   */
  void refuseSwallowing(Fence fence, FencedCodeBlock block) {
    String marks = block.getFenceCharacter().repeat(block.getOpeningFenceLength());
    if (fence.content().contains(marks)) {
      List<String> lines = fence.content().lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).startsWith(marks) && opensExample(lines, i)) {
          throw source.fault(
              fence.line(),
              "this fence swallows the example at "
                  + source.origins().mention(fence.line() + 1 + i)
                  + "; close it, or make it longer than the fences that it shows");
        }
      }
    }
  }

  /** The fault of an indented code block or a paragraph that holds an example, if it does. */
  Optional<BookException> indented(Node block) {
    int first = MarkdownTree.line(block);
    List<SourceSpan> spans = block.getSourceSpans();
    List<String> lines = new ArrayList<>();
    for (int line = first; line <= spans.get(spans.size() - 1).getLineIndex() + 1; line++) {
      lines.add(source.line(line).stripTrailing());
    }
    for (int i = 0; i < lines.size(); i++) {
      if (opensExample(lines, i) && !(i > 0 && IGNORE.matcher(lines.get(i - 1)).find())) {
        return Optional.of(
            source.fault(
                first + i,
                "this fence is indented too far to be one, so it would not run; take the indent away"
                    + OR_IGNORE));
      }
    }
    if (block instanceof IndentedCodeBlock code && StepReader.opensWithCommand(code.getLiteral())) {
      return Optional.of(
          source.fault(
              first, "these commands would not run; put them in a ```console fence" + OR_IGNORE));
    }
    return Optional.empty();
  }

  /** Refuses an example directly under an HTML tag, where Markdown reads it as HTML. */
  void refuseHidden(HtmlBlock html) {
    List<String> lines = html.getLiteral().lines().toList();
    boolean commented = false;
    for (int i = 0; i < lines.size(); i++) {
      if (!commented && opensExample(lines, i)) {
        throw source.fault(
            MarkdownTree.line(html) + i,
            "the HTML above hides this fence; put a blank line between them");
      }
      int open = lines.get(i).lastIndexOf("<!--");
      int close = lines.get(i).lastIndexOf("-->");
      commented = open == close ? commented : open > close;
    }
  }

  private boolean opensExample(List<String> lines, int index) {
    if (!lines.get(index).contains("```") && !lines.get(index).contains("~~~")) {
      return false;
    }
    Matcher fence = OPENING.matcher(lines.get(index));
    if (!fence.matches()) {
      return false;
    }
    int next = index + 1;
    while (next < lines.size()
        && (lines.get(next).isBlank() || lines.get(next).strip().startsWith("#"))) {
      next++;
    }
    return language.matcher(fence.group(2)).lookingAt()
        || (next < lines.size() && PROMPT.matcher(lines.get(next)).lookingAt());
  }
}
