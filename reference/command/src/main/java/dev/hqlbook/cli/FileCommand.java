package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.session.Driver;
import dev.hqlbook.session.DriverOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code hql run FILE} and {@code hql check FILE}. */
final class FileCommand implements Subcommand {
  private static final int MOST_BYTES = 64 << 20;

  private final boolean runs;

  FileCommand(boolean runs) {
    this.runs = runs;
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
        ProgramOptions.settings(arguments, folder == null ? "" : folder.toString(), piped && runs);
    String program;
    try (InputStream in = piped ? StandardInput.STDIN.bytes(io) : NamedFile.of(file).bytes(io)) {
      program = text(origin, in.readNBytes(MOST_BYTES + 1));
    } catch (IOException e) {
      throw OsErrors.failure(origin, e);
    }
    Driver session = new Driver(host, settings);
    return runs ? session.run(origin, program) : session.check(origin, program);
  }

  private static String text(String origin, byte[] bytes) {
    if (bytes.length > MOST_BYTES) {
      throw UsageError.fault(origin + ": a program is at most " + (MOST_BYTES >> 20) + " MiB");
    }
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(rest).toString();
    } catch (CharacterCodingException e) {
      int line = 1;
      for (int i = 0; i < rest.position(); i++) {
        line += bytes[i] == '\n' ? 1 : 0;
      }
      throw UsageError.fault(origin + ": not UTF-8 text at line " + line + "; save it as UTF-8");
    }
  }
}
