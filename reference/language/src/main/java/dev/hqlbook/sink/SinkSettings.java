package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.Format;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/**
 * The checked properties of one sink. Making them touches no file, and refuses all it can. See
 * {@code book/sink/index.md}.
 */
public final class SinkSettings {
  final PropertyReader properties;
  final Template path;
  final boolean allowsExternal;
  final NamePattern pattern;
  final IfExists ifExists;
  final Schedule schedule;
  final FileEncoding encoding;
  final MessageShaper shaping;

  private SinkSettings(PropertyReader properties, Format format, boolean keepsNulls) {
    this.properties = properties;
    String text = properties.required("path");
    path = Template.parse("path", text);
    allowsExternal = properties.flag("allowExternalFileAccess", false);
    if (!allowsExternal) {
      PathGuard.requireNoParent(text);
    }
    String named = properties.choice("rollingNamePattern", List.of("prefix", "suffix", "none"));
    pattern =
        named.isEmpty() ? NamePattern.NONE : NamePattern.valueOf(named.toUpperCase(Locale.ROOT));
    ifExists = IfExists.of(properties);
    schedule = Schedule.of(properties);
    FileEncoding stated = FileEncoding.of(properties, text, format);
    shaping = new MessageShaper(properties, stated, keepsNulls);
    encoding = shaping.givesText() ? stated.ofText() : stated;
    // Checked, though the sink has no use for them here or in this format.
    properties.flag("hasHeader", false);
    for (String name : List.of("batchSize", "lingerInterval", "bufferLength")) {
      properties.count(name, 0);
    }
    properties.text("rollingHook");
    properties.inside("rollingHookProps");
    properties.refuseOthers();
  }

  /**
   * The settings of a rule's {@code file} action.
   *
   * @param keepsNulls the rule's {@code sendNilField}
   */
  public static SinkSettings ofRule(DataRecord action, boolean keepsNulls) {
    PropertyReader properties = PropertyReader.camelCase(action);
    CacheSettings.check(properties);
    Format format = FileEncoding.formatOfRule(properties, properties.text("path"));
    return new SinkSettings(properties, format, keepsNulls);
  }

  /** The settings of {@code sink(rolling(arguments), format)}. */
  public static SinkSettings ofProgram(DataRecord arguments, Format format) {
    PropertyReader properties = PropertyReader.snakeCase(arguments);
    return new SinkSettings(
        properties,
        format.isDelimited()
            ? format.withHeader(properties.flag("hasHeader", format.hasHeader()))
            : format,
        true);
  }

  /**
   * Sets a sink up, hook and all. It touches no file before its first record.
   *
   * @param skipped hears of each record that is left out, and why
   */
  public Sink open(WriteRequest writing, BiConsumer<Value, Failure> skipped) {
    return new RollingSink(this, writing, skipped);
  }

  /** The path, as it was written. */
  public String path() {
    return properties.text("path");
  }

  /** The cache and resend settings that a rule's action asks for, and the sink does not honour. */
  public List<String> unhonoured() {
    return CacheSettings.askedFor(properties);
  }
}
