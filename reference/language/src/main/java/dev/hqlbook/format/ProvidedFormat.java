package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.FormatProvider.Options;
import dev.hqlbook.format.FormatProvider.Rows;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A binary format whose name the language knows, and whose {@link FormatProvider} is in another
 * artifact. Providers are looked up on first use, so a program that needs none starts no slower.
 */
public final class ProvidedFormat extends Format {
  /** The Maven coordinates of the provider's artifact. */
  private final String artifact;

  private final Options options;
  private final Rows rows;

  /** The provider for the file that is being rewritten, if one is. */
  private final @Nullable FormatProvider rewriting;

  public ProvidedFormat(String name, String artifact) {
    this(name, artifact, Options.DEFAULT, Rows.UNKNOWN, null);
  }

  private ProvidedFormat(
      String name,
      String artifact,
      Options options,
      Rows rows,
      @Nullable FormatProvider rewriting) {
    super(name);
    this.artifact = artifact;
    this.options = options;
    this.rows = rows;
    this.rewriting = rewriting;
  }

  public Format with(Options stated) {
    return new ProvidedFormat(name(), artifact, stated, rows, rewriting);
  }

  /** This format for rows whose Decimals stand for floats. */
  public Format preferringDoubles() {
    Rows known = new Rows(rows.columns(), rows.type(), rows.source(), true);
    return new ProvidedFormat(name(), artifact, options, known, rewriting);
  }

  @Override
  public String show() {
    return options.show(name());
  }

  @Override
  public Format forTable(List<String> names) {
    return new ProvidedFormat(name(), artifact, options, rows.withColumns(names), rewriting);
  }

  @Override
  public Format forRows(Type type, Supplier<@Nullable FormatInput> source) {
    Rows known = new Rows(rows.columns(), type, source, rows.prefersDoubles());
    return new ProvidedFormat(name(), artifact, options, known, rewriting);
  }

  /** A write that states no options takes those of the read. */
  @Override
  public Format rewriting(Format readAs, FormatInput old) {
    Options kept = options.equals(Options.DEFAULT) ? ((ProvidedFormat) readAs).options : options;
    return new ProvidedFormat(name(), artifact, kept, rows, provider().rewriting(old, kept));
  }

  @Override
  public List<String> oldColumns() {
    return provider().oldColumns();
  }

  @Override
  public boolean isSameFormat(Format other) {
    return other instanceof ProvidedFormat && name().equals(other.name());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProvidedFormat format
        && isSameFormat(format)
        && options.equals(format.options);
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }

  @Override
  public boolean isBinary() {
    return true;
  }

  @Override
  public void requireAvailable() {
    provider();
  }

  @Override
  public Cursor open(FormatInput input) {
    return provider().open(input, options);
  }

  @Override
  public void writeWhole(Value value, OutputStream out) throws IOException {
    provider().writeWhole(value, out, options, rows);
  }

  @Override
  public DocumentWriter writer(OutputStream out) {
    return provider().pieces(out, options, rows);
  }

  @Override
  public DocumentWriter appendingWriter(FormatInput existing, OutputStream out) {
    existing.close();
    throw new Failure(
        Kind.INVALID_ARGUMENT, existing.origin() + ": " + aFile() + " cannot be appended to");
  }

  @Override
  public Function<Value, String> documentTexts() {
    throw notText();
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    throw notText();
  }

  private Failure notText() {
    return new Failure(
        Kind.INVALID_ARGUMENT, name() + " is not text; write it to a file with `target` or `sink`");
  }

  private FormatProvider provider() {
    if (rewriting != null) {
      return rewriting;
    }
    for (FormatProvider provider : Installed.PROVIDERS) {
      if (provider.name().equals(name())) {
        return provider;
      }
    }
    throw new Failure(
        Kind.IO_FAILURE, name() + " needs the artifact " + artifact + " on the class path");
  }

  /** A holder class, which defers the search of the class path until a provider is needed. */
  private static final class Installed {
    static final List<FormatProvider> PROVIDERS =
        ServiceLoader.load(FormatProvider.class, FormatProvider.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }
}
