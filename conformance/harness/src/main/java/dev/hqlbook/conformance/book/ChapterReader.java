package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.markdown.Admonition;
import dev.hqlbook.conformance.transcript.ShellPipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.commonmark.ext.footnotes.FootnoteDefinition;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.jspecify.annotations.Nullable;

/** Collects the examples of one chapter, from top to bottom ({@code book/harness/examples.md}). */
final class ChapterReader {
  private static final int DEPTH_LIMIT = 40;

  private final String path;
  private final SourceText source;
  private final BookConfig config;
  private final StepReader steps;
  private final InputScope inputs;
  private final Lookalikes lookalikes;
  private final BookErrors faults = new BookErrors();
  private final Slugs slugs = new Slugs();
  private final List<Example> examples = new ArrayList<>();
  private final Map<String, Integer> idLines = new HashMap<>();
  private final Map<String, Integer> examplesPerSlug = new HashMap<>();
  private final Map<String, String> definitions = new HashMap<>();
  private final Set<String> chapterNeeds = new HashSet<>();

  /** The commands of the {@code setup:} comments since the latest example. */
  private final List<Step> setup = new ArrayList<>();

  private Directives pending;
  private String slug = Slugs.TOP;
  private boolean tooDeep;
  private @Nullable String title;
  private @Nullable String lastProgram;

  /** The fence under the latest program, which was read with it. */
  private @Nullable Node taken;

  /** The latest program, if it has no such fence. */
  private @Nullable Node silent;

  ChapterReader(String path, SourceText source, BookConfig config) {
    this.path = path;
    this.source = source;
    this.config = config;
    this.steps = new StepReader(source, config);
    this.inputs = new InputScope(source);
    this.lookalikes = new Lookalikes(source, config);
    this.pending = new Directives(source, config);
  }

  Chapter read() {
    Node document = MarkdownTree.parse(MarkdownTree.withoutFrontMatter(source.text()));
    boolean tested = config.tests(path);
    for (Node node = document; node != null; node = MarkdownTree.next(node, document)) {
      Node current = node;
      if (!node.equals(taken) && (tested || node instanceof Heading || nests(node))) {
        faults.during(() -> visit(current));
      }
    }
    faults.during(() -> refuseUnused(pending));
    if (!setup.isEmpty()) {
      faults.add(source.fault(setup.get(0).line(), "no example follows this setup"));
    }
    faults.raise();
    String name = Objects.requireNonNullElse(title, path);
    return new Chapter(
        path, source.origins(), name, source.bytes(), List.copyOf(examples), inputs.all());
  }

  private void visit(Node node) {
    if (node instanceof Heading heading) {
      heading(heading);
    } else if (node instanceof HtmlBlock html) {
      comments(html);
      lookalikes.refuseHidden(html);
    } else if (node instanceof FencedCodeBlock block) {
      block(block);
    } else if (node instanceof IndentedCodeBlock
        || (node instanceof Paragraph && node.getSourceSpans().size() > 1)) {
      lookalikes.indented(node).filter(fault -> !tooDeep).ifPresent(this::refuseUnlessIgnored);
    } else if (nests(node)) {
      refuseDeepNesting(node);
    }
  }

  private void refuseUnlessIgnored(BookException fault) {
    if (!takeDirectives().ignore) {
      throw fault;
    }
  }

  private Directives takeDirectives() {
    Directives directives = pending;
    pending = new Directives(source, config);
    return directives;
  }

  private void heading(Heading heading) {
    faults.during(() -> refuseUnused(takeDirectives()));
    slug = slugs.next(heading);
    title = title == null ? MarkdownTree.text(heading) : title;
    lastProgram = null;
    inputs.enterSection(heading.getLevel());
  }

  private void comments(HtmlBlock html) {
    String text = html.getLiteral();
    int line = MarkdownTree.line(html);
    int counted = 0;
    for (int open = text.indexOf("<!--"); open >= 0; open = text.indexOf("<!--", open)) {
      line += (int) text.substring(counted, open).chars().filter(c -> c == '\n').count();
      counted = open;
      int close = text.indexOf("-->", open + 2);
      if (close < 0) {
        throw source.fault(line, "this comment is never closed, so it hides all below it");
      }
      String comment = text.substring(Math.min(open + 4, close), close);
      int at = line;
      if (steps.isSetup(comment)) {
        faults.during(() -> setup.addAll(steps.setup(comment, at)));
      } else {
        faults.during(() -> pending.add(comment, at, title == null ? chapterNeeds : null));
      }
      open = close + 3;
    }
  }

  /** Reads a fence and, under a program, its result. */
  private void block(FencedCodeBlock block) {
    boolean isFile = !pending.ignore && InputScope.isFile(block.getInfo());
    Directives directives = isFile ? pending : takeDirectives();
    Fence fence = fence(block);
    lookalikes.refuseSwallowing(fence, block);
    if (isFile) {
      inputs.add(fence);
    } else if (!directives.ignore && !fence.isIgnored()) {
      example(block, fence, directives);
    }
  }

  private void example(FencedCodeBlock block, Fence fence, Directives directives) {
    boolean isProgram = fence.language().equalsIgnoreCase(config.language());
    Fence result = isProgram || directives.define != null ? resultUnder(block) : null;
    boolean hasOutput = result != null && !steps.isTranscript(result);
    if (directives.define != null) {
      define(directives.define, fence, directives, hasOutput);
    }
    if (directives.define != null && !hasOutput) {
      return;
    }
    if (isProgram) {
      taken = result == null ? null : block.getNext();
      silent = result == null ? block : null;
      lastProgram = programText(fence, directives);
      add(fence, result, directives, steps.program(fence, lastProgram, result, directives));
    } else if (steps.isTranscript(fence)) {
      if (directives.shapeCommand() || !directives.with.isEmpty()) {
        throw source.fault(directives.line, "this directive is for a program, not a transcript");
      }
      add(null, fence, directives, steps.transcript(fence, lastProgram));
    } else {
      lookalikes.refuse(fence, silent != null && silent.equals(block.getPrevious()));
      refuseUnused(directives);
    }
  }

  private @Nullable Fence resultUnder(FencedCodeBlock program) {
    if (program.getNext() instanceof FencedCodeBlock next) {
      Fence fence = fence(next);
      if (!InputScope.isFile(fence.info())
          && !fence.isIgnored()
          && (fence.language().equalsIgnoreCase("text") || steps.isTranscript(fence))) {
        return fence;
      }
    }
    return null;
  }

  private void define(String name, Fence fence, Directives directives, boolean hasOutput) {
    if (hasOutput && !fence.language().equalsIgnoreCase(config.language())) {
      throw source.fault(
          fence.line(), "this block is no program, so nothing would check its output");
    }
    if (!hasOutput
        && (directives.shapeCommand() || directives.id != null || directives.skip != null)) {
      throw source.fault(
          directives.line,
          "a defined block without an output is not run, so it takes only `run: with`");
    }
    lastProgram = programText(fence, directives);
    if (definitions.putIfAbsent(name, lastProgram) != null) {
      throw source.fault(directives.line, "`" + name + "` is defined already in this chapter");
    }
  }

  /**
   * A program's text: the blocks named by {@code with}, then its own lines, without the last line
   * feed.
   */
  private String programText(Fence fence, Directives directives) {
    StringBuilder text = new StringBuilder();
    for (String name : directives.with) {
      String block = definitions.get(name);
      if (block == null) {
        throw source.fault(
            directives.line,
            "`"
                + name
                + "` is not defined above in this chapter"
                + NearestWord.hint(name, definitions.keySet()));
      }
      // Blocks that each include the one before twice would double without end.
      if (text.append(block).append('\n').length() > source.bytes().size()) {
        throw source.fault(directives.line, "these blocks add up to more than the whole chapter");
      }
    }
    return text.append(fence.content(), 0, Math.max(0, fence.content().length() - 1)).toString();
  }

  private void add(
      @Nullable Fence program, @Nullable Fence result, Directives directives, List<Step> all) {
    int line = Objects.requireNonNull(program != null ? program : result).line();
    String name = directives.id;
    if (name == null) {
      int count = examplesPerSlug.merge(slug, 1, Integer::sum);
      name = count == 1 ? slug : slug + "/" + count;
    }
    String id = path + "#" + name;
    Integer earlier = idLines.putIfAbsent(id, line);
    if (earlier != null) {
      throw source.fault(
          line,
          "the example at "
              + source.origins().mention(earlier)
              + " has the id `"
              + id
              + "` already");
    }
    Set<String> needs = new HashSet<>(directives.needs);
    needs.addAll(chapterNeeds);
    if (result != null && steps.isTranscript(result)) {
      needs.addAll(ShellPipeline.needs(all.stream().map(Step::pipeline).toList()));
    }
    needs.addAll(ShellPipeline.needs(setup.stream().map(Step::pipeline).toList()));
    examples.add(
        new Example(
            id,
            path,
            source.origins(),
            line,
            program,
            result,
            inputs.visible(),
            Set.copyOf(needs),
            directives.skip,
            List.copyOf(setup),
            all));
    setup.clear();
  }

  private Fence fence(FencedCodeBlock block) {
    int line = MarkdownTree.line(block);
    if (block.getClosingFenceLength() == null) {
      throw source.fault(line, "this fence is never closed");
    }
    String content = content(block.getLiteral(), line);
    int end = line + 1;
    for (int at = content.indexOf('\n'); at >= 0; at = content.indexOf('\n', at + 1)) {
      end++;
    }
    return new Fence(
        block.getInfo(), content, line, end, source.start(line), source.start(end + 1));
  }

  /**
   * A fence's content without the tab that the parser leaves on each line of a tab-indented fence.
   */
  private String content(String literal, int opening) {
    String first = source.line(opening);
    String indent =
        first.substring(0, (int) first.chars().takeWhile(c -> c != '`' && c != '~').count());
    if (!indent.contains("\t")) {
      return literal;
    }
    StringBuilder content = new StringBuilder();
    int line = opening;
    for (String parsed : literal.lines().toList()) {
      String written = source.line(++line).lines().findFirst().orElse("");
      content.append(written.startsWith(indent) ? written.substring(indent.length()) : parsed);
      content.append('\n');
    }
    return content.toString();
  }

  private static boolean nests(Node node) {
    return node instanceof BlockQuote
        || node instanceof ListItem
        || node instanceof Admonition
        || node instanceof FootnoteDefinition;
  }

  /** Refuses lists and quotes nested so deeply that the parser would take fences for text. */
  private void refuseDeepNesting(Node container) {
    int depth = 0;
    for (Node node = container; node != null; node = node.getParent()) {
      depth += nests(node) ? 1 : 0;
    }
    if (depth == DEPTH_LIMIT + 1) {
      tooDeep = true;
      throw source.fault(
          MarkdownTree.line(container), "lists and quotes nest at most " + DEPTH_LIMIT + " deep");
    }
  }

  private void refuseUnused(Directives directives) {
    if (directives.line != 0) {
      throw source.fault(directives.line, "no example follows this directive");
    }
  }
}
