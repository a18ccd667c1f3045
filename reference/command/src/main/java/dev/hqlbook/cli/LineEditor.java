package dev.hqlbook.cli;

import dev.hqlbook.host.Console;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The real console, on JLine. */
final class LineEditor implements Console {
  private final Terminal terminal;
  private final DefaultHistory history = new DefaultHistory();
  private final Path historyFile;
  private final Consumer<Boolean> interrupted;

  LineEditor(Path historyFile, Consumer<Boolean> interrupted) throws IOException {
    this.historyFile = historyFile;
    this.interrupted = interrupted;
    // The other providers unpack a native library, or need a later Java.
    terminal = TerminalBuilder.builder().provider("exec").encoding(StandardCharsets.UTF_8).build();
    // A terminal that nobody has sized, as in a container, would show nothing that is typed.
    if (terminal.getSize().getColumns() == 0) {
      terminal.setSize(Size.of(80, 24));
    }
    terminal.handle(Terminal.Signal.INT, signal -> interrupted.accept(true));
  }

  @Override
  public @Nullable String read(Predicate<String> unfinished, Supplier<Collection<String>> words) {
    interrupted.accept(false);
    Completer completer =
        (reader, line, candidates) -> {
          for (String word : words.get()) {
            candidates.add(new Candidate(word, word, null, null, null, null, false));
          }
        };
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .history(history)
            .parser(new Entries(unfinished))
            .completer(completer)
            .variable(LineReader.HISTORY_FILE, historyFile)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "...> ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .build();
    try {
      return reader.readLine("hql> ");
    } catch (UserInterruptException dropped) {
      return "";
    } catch (EndOfFileException end) {
      return null;
    }
  }

  @Override
  public int columns() {
    return terminal.getSize().getColumns();
  }

  @Override
  public int lines() {
    return terminal.getSize().getRows();
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }

  /** Splits at anything that is not part of a name, and has no quoting of its own. */
  private static final class Entries extends DefaultParser {
    private final Predicate<String> unfinished;

    Entries(Predicate<String> unfinished) {
      this.unfinished = unfinished;
      setQuoteChars(new char[0]);
      setEscapeChars(null);
    }

    @Override
    public boolean isDelimiterChar(CharSequence text, int position) {
      char c = text.charAt(position);
      return !Character.isLetterOrDigit(c) && c != '_' && !(c == ':' && position == 0);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && unfinished.test(line)) {
        throw new EOFError(-1, -1, "the entry goes on");
      }
      return super.parse(line, cursor, context);
    }
  }
}
