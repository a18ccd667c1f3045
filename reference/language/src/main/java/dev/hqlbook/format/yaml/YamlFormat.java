package dev.hqlbook.format.yaml;

import dev.hqlbook.format.ArrayMembers;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.TextDocumentWriter;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The YAML format. It reads YAML 1.2 under the core schema, and writes text that YAML 1.1 readers
 * understand alike. See {@code book/io/formats-yaml.md}.
 */
public final class YamlFormat extends Format {
  private final boolean members;

  public YamlFormat() {
    this(false);
  }

  /** The format with the option of {@code Yaml(…)}. */
  public YamlFormat(boolean members) {
    super("Yaml");
    this.members = members;
  }

  @Override
  public boolean givesMembers() {
    return members;
  }

  @Override
  public String show() {
    return members ? name() + "(members = true)" : name();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof YamlFormat that && members == that.members;
  }

  @Override
  public int hashCode() {
    return show().hashCode();
  }

  @Override
  public String documentSeparator() {
    return "---\n";
  }

  @Override
  public Cursor open(FormatInput input) {
    Cursor documents =
        ParallelDecoding.decode(
            input, input.text(Utf8Input.LineEnds.LF_OR_CR), YamlDocuments.codec());
    return members ? new ArrayMembers(documents) : documents;
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    new YamlWriter(out, YamlWriter.Indents.USUAL).put(YamlTaggedValue.of(Data.of(value)), null, 0);
    out.put('\n');
    return true;
  }

  @Override
  public OriginalText original(Format readAs, String origin, byte[] utf8) {
    return new YamlOriginal(
        FormatInput.of(origin, new ByteArrayInputStream(utf8)).text(Utf8Input.LineEnds.LF_OR_CR));
  }

  @Override
  public String omission(int count) {
    return "# " + count + " more not shown\n";
  }

  @Override
  public DocumentWriter writer(OutputStream out) {
    return TextDocumentWriter.independent(
        out,
        text ->
            value -> {
              Value data = Data.of(value);
              text.put(documentSeparator());
              encodeWhole(data, text);
            });
  }
}
