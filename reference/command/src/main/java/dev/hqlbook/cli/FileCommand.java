package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.session.Driver;
import dev.hqlbook.session.DriverOptions;
import dev.hqlbook.session.ProgramText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code hql run FILE}, {@code hql FILE WORD…} and {@code hql check FILE}. */
final class FileCommand implements Subcommand {
  private final boolean runs;

  FileCommand(boolean runs) {
    this.runs = runs;
  }

  /** Whether the first word of a command line names a script, and is no program's text. */
  static boolean isScript(String word, Host host) {
    boolean named = word.endsWith(".hql");
    if (named && word.chars().noneMatch(Character::isWhitespace)) {
      return true;
    } else if (!named && !word.contains("/")) {
      return false;
    }
    try {
      Path file = host.workingDirectory().resolve(word);
      return Files.exists(file) && !Files.isDirectory(file);
    } catch (InvalidPathException noFile) {
      return false;
    }
  }

  @Override
  public String name() {
    return runs ? "run" : "check";
  }

  @Override
  public String operand() {
    return "FILE";
  }

  @Override
  public String summary() {
    return runs
        ? "run the program in a file, or with - on standard input"
        : "print a program's effects and type, and run nothing";
  }

  @Override
  public List<Option> options() {
    return ProgramOptions.all();
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    String file = arguments.operands().get(0);
    boolean piped = file.equals("-");
    String origin = piped ? StandardInput.NAME : file;
    Io io = Cli.io(host);
    // A program that comes by a pipe, as with `hql run <(…)`, is in no directory.
    boolean stored = !piped && !SymbolicLinks.isSpecial(SymbolicLinks.resolve(io.locate(file)));
    Path folder = stored ? io.locate(file).getParent() : null;
    DriverOptions settings =
        ProgramOptions.settings(
            arguments, folder == null ? "" : folder.toString(), piped && runs, true);
    String program;
    try (InputStream in = piped ? StandardInput.STDIN.bytes(io) : NamedFile.of(file).bytes(io)) {
      program = ProgramText.read(origin, in);
    } catch (IOException e) {
      throw OsErrors.failure(origin, e);
    }
    Driver session = new Driver(host, settings);
    return runs ? session.run(origin, program) : session.check(origin, program);
  }
}
