package dev.hqlbook.format.catalog;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.ProvidedFormat;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.format.csv.CsvFormat;
import dev.hqlbook.format.json.JsonFormat;
import dev.hqlbook.format.json.JsonLinesFormat;
import dev.hqlbook.format.text.LinesFormat;
import dev.hqlbook.format.text.MarkdownFormat;
import dev.hqlbook.format.text.TextFormat;
import dev.hqlbook.format.text.TextTableFormat;
import dev.hqlbook.format.yaml.YamlFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The list of formats, with lookup by name and by file extension ({@code book/io/formats.md}). */
public final class Formats {
  public static final JsonFormat JSON = new JsonFormat();
  public static final Format JSON_LINES = new JsonLinesFormat();
  public static final Format YAML = new YamlFormat();
  public static final CsvFormat CSV = new CsvFormat("Csv");
  public static final CsvFormat TSV = new CsvFormat("Tsv");
  public static final ProvidedFormat PARQUET =
      new ProvidedFormat("Parquet", "dev.hqlbook:hql-parquet");
  public static final ProvidedFormat XLSX = new ProvidedFormat("Xlsx", "dev.hqlbook:hql-xlsx");
  public static final Format LINES = new LinesFormat();
  public static final Format TEXT = new TextFormat("Text", true);
  public static final Format HQL = new TextFormat("Hql", false);
  public static final Format MARKDOWN = new MarkdownFormat();

  /** It only shows values, so it is not among {@link #all}. Options call it {@code table}. */
  public static final Format TEXT_TABLE = new TextTableFormat();

  private Formats() {}

  /** Every format, with its default options. */
  public static List<Format> all() {
    return List.of(JSON, JSON_LINES, YAML, CSV, TSV, PARQUET, XLSX, LINES, TEXT, MARKDOWN, HQL);
  }

  /** The format called {@code JsonLines} or, as options and steps have it, {@code jsonlines}. */
  public static @Nullable Format named(String name) {
    for (Format format : all()) {
      if (format.name().equals(name) || format.name().toLowerCase(Locale.ROOT).equals(name)) {
        return format;
      }
    }
    return name.equals("table") || name.equals(TEXT_TABLE.name()) ? TEXT_TABLE : null;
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
      case ".xlsx" -> XLSX;
      case ".txt", ".log" -> LINES;
      case ".md" -> MARKDOWN;
      case ".hql" -> HQL;
      default -> null;
    };
  }
}
