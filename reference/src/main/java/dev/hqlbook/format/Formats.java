package dev.hqlbook.format;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The list of formats, with lookup by name and by file extension ({@code book/io/formats.md}). */
public final class Formats {
  public static final Json JSON = new Json();
  public static final Format JSON_LINES = new JsonLines();
  public static final Format YAML = new Yaml();
  public static final Csv CSV = new Csv("Csv");
  public static final Csv TSV = new Csv("Tsv");
  public static final Format PARQUET = new ProvidedFormat("Parquet", "dev.hqlbook:hql-parquet");
  public static final Format LINES = new Lines();
  public static final Format TEXT = new PlainText("Text", true);
  public static final Format HQL = new PlainText("Hql", false);
  public static final Format MARKDOWN = new Markdown();

  private Formats() {}

  /** Every format, with its default options. */
  public static List<Format> all() {
    return List.of(JSON, JSON_LINES, YAML, CSV, TSV, PARQUET, LINES, TEXT, MARKDOWN, HQL);
  }

  /** The format called {@code JsonLines} or, as options and steps have it, {@code jsonlines}. */
  public static @Nullable Format named(String name) {
    for (Format format : all()) {
      if (format.name().equals(name) || format.name().toLowerCase(Locale.ROOT).equals(name)) {
        return format;
      }
    }
    return null;
  }

  /** The format that a path implies, in any letter case and before a compression's extension. */
  public static @Nullable Format ofPath(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    if (Compression.ofPath(name) != Compression.NONE) {
      // The rolling sink puts a suffix stamp between the extensions: `a.csv-1767225600000.gz`.
      name = name.replaceFirst("(-[0-9]{13})?\\.[a-z]+$", "");
    }
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".json" -> JSON;
      case ".jsonl", ".ndjson" -> JSON_LINES;
      case ".yaml", ".yml" -> YAML;
      case ".csv" -> CSV;
      case ".tsv" -> TSV;
      case ".parquet" -> PARQUET;
      case ".txt", ".log" -> LINES;
      case ".md" -> MARKDOWN;
      case ".hql" -> HQL;
      default -> null;
    };
  }
}
