package dev.hqlbook.io.fs;

import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path as text, with {@code /} between segments on every system. It never asks the disk. See
 * {@code book/io/paths.md}.
 */
public record PathValue(String text) implements Opaque, Comparable<PathValue> {
  /** Drops repeated and final slashes and {@code .} segments, so equal paths have equal text. */
  public PathValue {
    String root = text.startsWith("/") ? "/" : "";
    String tidy = root + String.join("/", segments(text));
    text = tidy.isEmpty() && !text.isEmpty() ? "." : tidy;
  }

  /** This path with more segments. A leading slash on them does not start again at the root. */
  public PathValue join(String more) {
    return new PathValue(text.isEmpty() ? more : text + "/" + more);
  }

  /** The last segment; empty for the root. */
  public String name() {
    return text.substring(text.lastIndexOf('/') + 1);
  }

  /** The name without its extension. */
  public String stem() {
    return dot() < 0 ? name() : name().substring(0, dot());
  }

  /** What follows the name's last dot, unless that dot begins the name. */
  public @Nullable String extension() {
    return dot() < 0 ? null : name().substring(dot() + 1);
  }

  /** All but the last segment, or null if nothing comes before that. */
  public @Nullable PathValue parent() {
    int slash = text.lastIndexOf('/');
    return slash < 0 || text.equals("/") ? null : new PathValue(text.substring(0, slash + 1));
  }

  @Override
  public int compareTo(PathValue other) {
    return Arrays.compare(text.split("/", -1), other.text.split("/", -1), Order::compareText);
  }

  @Override
  public String show() {
    return "Path(" + Printer.quoted(text) + ")";
  }

  @Override
  public Value asData() {
    return new StringValue(text);
  }

  /** The names between the slashes, less each {@code .}. */
  public static List<String> segments(String text) {
    List<String> segments = new ArrayList<>(List.of(text.split("/", -1)));
    segments.removeIf(segment -> segment.isEmpty() || segment.equals("."));
    return segments;
  }

  private int dot() {
    int dot = name().lastIndexOf('.');
    return dot == 0 || name().equals("..") ? -1 : dot;
  }
}
