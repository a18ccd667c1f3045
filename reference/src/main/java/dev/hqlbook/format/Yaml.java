package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;

/**
 * The YAML format. It reads YAML 1.2 under the core schema, and writes text that YAML 1.1 readers
 * understand alike. See {@code book/io/formats-yaml.md}.
 */
final class Yaml extends Format {
  Yaml() {
    super("Yaml");
  }

  @Override
  public String documentSeparator() {
    return "---\n";
  }

  @Override
  Cursor open(Input input) {
    return Blocks.decode(input, input.text(Utf8Input.LineEnds.LF_OR_CR), YamlDocuments.codec());
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    new YamlWriter(out, YamlWriter.Indents.USUAL).put(YamlMember.of(Data.of(value)), null, 0);
    out.put('\n');
    return true;
  }

  @Override
  Original original(Format readAs, String origin, byte[] utf8) {
    return new YamlOriginal(
        Input.of(origin, new ByteArrayInputStream(utf8)).text(Utf8Input.LineEnds.LF_OR_CR));
  }

  @Override
  String omission(int count) {
    return "# " + count + " more not shown\n";
  }

  @Override
  public PieceWriter pieces(OutputStream out) {
    return new TextPieces(out) {
      @Override
      void put(Value value) {
        Value data = Data.of(value);
        text.put(documentSeparator());
        whole(data, text);
      }
    };
  }
}
