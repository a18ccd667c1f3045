package dev.hqlbook.cli;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.io.Tappable;
import dev.hqlbook.schema.Declarations;
import dev.hqlbook.schema.Shape;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code hql schema FILE}. See {@code book/cli/schema.md}. */
final class SchemaCommand implements Subcommand {
  @Override
  public String name() {
    return "schema";
  }

  @Override
  public String operand() {
    return "FILE";
  }

  @Override
  public String summary() {
    return "print a type that reads a data file, with nulls and examples";
  }

  @Override
  public List<Option> options() {
    return List.of(ParsedArguments.option("from", "FORMAT", "the format, if no extension says it"));
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    String path = arguments.operands().get(0);
    boolean piped = path.equals("-");
    String from = arguments.value("from");
    Format format =
        from != null
            ? ProgramOptions.format(from, "--from")
            : piped ? Formats.JSON : Formats.ofPath(path);
    if (format == null) {
      throw UsageError.usage("the name `" + path + "` implies no format; give one with --from");
    } else if (format.givesStrings()) {
      throw UsageError.usage(format.name() + " is plain text; give a data format with --from");
    }
    Tappable input = piped ? StandardInput.STDIN : NamedFile.of(path);
    Shape shape = Shape.ofDocuments(format.isDelimited() || format.isBinary());
    try (Cursor documents = input.tap(new ReadRequest(Cli.io(host), format)).get()) {
      for (Value document = documents.next(); document != null; document = documents.next()) {
        shape.add(document);
      }
    }
    String named = from != null || piped ? ", " + format.show() : "";
    Cli.print(host, Declarations.program(shape, "tap(" + input.show() + named + ")"));
    return true;
  }
}
