package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A binary format whose name the language knows, and whose {@link FormatProvider} is in another
 * artifact. Providers are looked up on first use, so a program that needs none starts no slower.
 */
public final class ProvidedFormat extends Format {
  /** The Maven coordinates of the provider's artifact. */
  private final String artifact;

  /** The columns to write if no row comes. */
  private final List<String> columns;

  /** The provider for the file that is being rewritten, if one is. */
  private final @Nullable FormatProvider rewriting;

  public ProvidedFormat(String name, String artifact) {
    this(name, artifact, List.of(), null);
  }

  private ProvidedFormat(
      String name, String artifact, List<String> columns, @Nullable FormatProvider rewriting) {
    super(name);
    this.artifact = artifact;
    this.columns = columns;
    this.rewriting = rewriting;
  }

  @Override
  public Format forTable(List<String> names) {
    return new ProvidedFormat(name(), artifact, names, rewriting);
  }

  /** This format, for a write over {@code old} that keeps its form. */
  @Override
  public Format rewriting(FormatInput old) {
    return new ProvidedFormat(name(), artifact, columns, provider().rewriting(old));
  }

  @Override
  public boolean isSameFormat(Format other) {
    return equals(other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProvidedFormat format && name().equals(format.name());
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
    return provider().open(input);
  }

  @Override
  public void writeWhole(Value value, OutputStream out) throws IOException {
    provider().writeWhole(value, out);
  }

  @Override
  public DocumentWriter writer(OutputStream out) {
    return provider().pieces(out, columns);
  }

  @Override
  public DocumentWriter appendingWriter(FormatInput existing, OutputStream out) {
    existing.close();
    throw new Failure(
        Kind.INVALID_ARGUMENT, existing.origin() + ": a " + name() + " file cannot be appended to");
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
