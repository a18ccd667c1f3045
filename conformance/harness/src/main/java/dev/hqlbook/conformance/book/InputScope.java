package dev.hqlbook.conformance.book;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code file=} fences of a chapter, and which of them the reader has in scope. */
final class InputScope {
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(?:^|[\\s,])file=(?:\"([^\"]*)\"|'([^']*)'|(\\S*))");

  private static final int MOST_FILES = 1000;

  private record Scoped(InputFile file, int level) {}

  private final SourceText source;
  private final List<InputFile> all = new ArrayList<>();
  private final List<Scoped> open = new ArrayList<>();
  private @Nullable List<InputFile> visible;
  private int level;

  InputScope(SourceText source) {
    this.source = source;
  }

  static boolean isFile(String info) {
    return info.contains("file=") && ATTRIBUTE.matcher(info).find();
  }

  /** Starts a section, and drops the files of the sections that its heading ends. */
  void enterSection(int headingLevel) {
    level = headingLevel;
    while (!open.isEmpty() && open.get(open.size() - 1).level() >= level) {
      open.remove(open.size() - 1);
      visible = null;
    }
  }

  void add(Fence fence) {
    String path = path(fence);
    open.removeIf(old -> old.level() == level && old.file().path().equals(path));
    if (open.size() == MOST_FILES) {
      throw source.fault(
          fence.line(), "an example has at most " + MOST_FILES + " input files in scope");
    }
    for (InputFile other : visible()) {
      if (path.startsWith(other.path() + "/") || other.path().startsWith(path + "/")) {
        throw source.fault(
            fence.line(), "`" + path + "` and `" + other.path() + "` cannot both be files");
      }
    }
    List<String> lines = fence.content().lines().toList();
    InputFile file =
        new InputFile(path, OutputNotation.stream(lines, fence.line() + 1, source), fence);
    all.add(file);
    open.add(new Scoped(file, level));
    visible = null;
  }

  /** The latest fence for each path in the sections that are open. */
  List<InputFile> visible() {
    if (visible == null) {
      Map<String, InputFile> latest = new LinkedHashMap<>();
      open.forEach(scoped -> latest.put(scoped.file().path(), scoped.file()));
      visible = List.copyOf(latest.values());
    }
    return visible;
  }

  List<InputFile> all() {
    return List.copyOf(all);
  }

  private String path(Fence fence) {
    Matcher attribute = ATTRIBUTE.matcher(fence.info());
    String written = "";
    if (attribute.find()) {
      int group = attribute.group(1) != null ? 1 : attribute.group(2) != null ? 2 : 3;
      written = attribute.group(group);
    }
    List<String> names = new ArrayList<>(List.of(written.split("/", -1)));
    names.removeIf("."::equals);
    if (names.isEmpty() || names.contains("") || names.contains("..") || written.contains("\\")) {
      throw source.fault(
          fence.line(), "`file=" + written + "` must name a file inside the working directory");
    }
    return String.join("/", names);
  }
}
