package dev.hqlbook.conformance.markdown;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Block;
import org.commonmark.parser.block.AbstractBlockParser;
import org.commonmark.parser.block.BlockContinue;
import org.commonmark.parser.block.BlockParserFactory;
import org.commonmark.parser.block.BlockStart;
import org.commonmark.parser.block.MatchedBlockParser;
import org.commonmark.parser.block.ParserState;

/** Parses MkDocs's {@code !!! note "Title"} and the blocks that are indented under it. */
public final class AdmonitionParser extends AbstractBlockParser {
  private static final int INDENT = 4;
  private static final Pattern OPENING =
      Pattern.compile("(?:!!!|\\?\\?\\?\\+?) ?+([\\w-]++)[\\w\\h-]*+(?:\"(.*)\"\\h*+)?");

  private final Admonition block;

  private AdmonitionParser(Admonition block) {
    this.block = block;
  }

  @Override
  public Block getBlock() {
    return block;
  }

  @Override
  public boolean isContainer() {
    return true;
  }

  @Override
  public boolean canContain(Block child) {
    return true;
  }

  @Override
  public BlockContinue tryContinue(ParserState state) {
    if (state.getIndent() >= INDENT) {
      return BlockContinue.atColumn(state.getColumn() + INDENT);
    }
    return state.isBlank()
        ? BlockContinue.atIndex(state.getNextNonSpaceIndex())
        : BlockContinue.none();
  }

  /** Finds the opening line. */
  public static final class Factory implements BlockParserFactory {
    @Override
    public BlockStart tryStart(ParserState state, MatchedBlockParser matched) {
      CharSequence line = state.getLine().getContent();
      int start = state.getNextNonSpaceIndex();
      if (state.getIndent() >= INDENT || "!?".indexOf(line.charAt(start)) < 0) {
        return BlockStart.none();
      }
      Matcher opening = OPENING.matcher(line).region(start, line.length());
      if (!opening.matches()) {
        return BlockStart.none();
      }
      return BlockStart.of(new AdmonitionParser(new Admonition(opening.group(1), opening.group(2))))
          .atIndex(line.length());
    }
  }
}
