package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.tools.site.SiteFolder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book site}. */
final class SiteCommand implements BookCommand {
  @Override
  public String name() {
    return "site";
  }

  @Override
  public String operands() {
    return "[BOOK] --out DIR";
  }

  @Override
  public String summary() {
    return "Run the examples and build the book's static site";
  }

  @Override
  public Options options() {
    return SiteOptions.addTo(
        new Options()
            .addOption(BookCommand.option("out", "DIR", "the folder to write the site to")));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws IOException {
    String name = BookOptions.single(line, "out");
    if (name == null || name.isEmpty()) {
      throw new BookException("say where the site goes, with --out DIR");
    }
    Path out = Path.of(name);
    SiteOptions.Built built = new SiteOptions(line).build(terminal);
    if (Files.exists(out) && Files.isSameFile(out, built.book().root())) {
      throw new BookException(out + " is the book itself; choose another --out");
    }
    try {
      SiteFolder.write(built.site(), out);
    } catch (FileSystemException e) {
      throw BookException.of(e.getFile() == null ? out : Path.of(e.getFile()), e);
    }
    terminal.out().println("Wrote " + out.resolve("index.html"));
    return built.passed() ? 0 : 1;
  }
}
