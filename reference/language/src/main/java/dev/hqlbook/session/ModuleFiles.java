package dev.hqlbook.session;

import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.syntax.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds modules under the roots of a host. See {@code book/language/modules.md}. */
public final class ModuleFiles implements ModuleFinder {
  /** The sticky bit and write permission for all, which mark a directory such as /tmp. */
  private static final int SHARED = 0b1_000_000_010;

  private final Host host;
  private final DriverOptions options;
  private @Nullable ModuleConfig config;

  public ModuleFiles(Host host, DriverOptions options) {
    this.host = host;
    this.options = options;
  }

  @Override
  public List<Statement.Import> preamble() {
    return config().imports();
  }

  @Override
  public @Nullable Source find(String module) {
    String path = module.replace('.', '/');
    // Keyed by the file itself, since two roots may be one directory.
    Map<Path, String> found = new LinkedHashMap<>();
    for (String root : roots()) {
      for (String name : List.of(path + ".hql", path + "/mod.hql")) {
        String origin = root.isEmpty() || root.endsWith("/") ? root + name : root + "/" + name;
        Path file = regularFile(origin);
        if (file != null) {
          found.putIfAbsent(file, origin);
        }
      }
    }
    List<String> origins = found.values().stream().sorted().toList();
    if (origins.size() > 1) {
      String message = "the module `%s` is in both %s and %s";
      throw new Failure(
          Kind.INVALID_IMPORT, message.formatted(module, origins.get(0), origins.get(1)));
    }
    return found.isEmpty()
        ? null
        : ProgramText.read(origins.get(0), found.keySet().iterator().next());
  }

  /** The roots, as diagnostics show them: absolute, or from the working directory. */
  private List<String> roots() {
    List<String> roots = new ArrayList<>(options.moduleRoots());
    boolean windows = host.workingDirectory().getFileSystem().getSeparator().equals("\\");
    String separator = windows ? ";" : ":";
    for (String root : host.environment().getOrDefault("HQL_PATH", "").split(separator, -1)) {
      if (!root.isEmpty()) {
        roots.add(root);
      }
    }
    config().roots().forEach(root -> roots.add(shown(root)));
    return roots.isEmpty() ? List.of(shown(programDirectory())) : roots;
  }

  private ModuleConfig config() {
    if (config == null) {
      boolean none = host instanceof FileNames names && !names.mayHaveFileNamed(".hql");
      config = none ? new ModuleConfig(List.of(), List.of()) : nearestConfig();
    }
    return config;
  }

  private ModuleConfig nearestConfig() {
    for (Path at = programDirectory(); at != null; at = at.getParent()) {
      Path file = at.resolve(".hql/config.toml");
      if (Files.isRegularFile(file) && !isShared(at)) {
        try {
          return ModuleConfigReader.read(ProgramText.read(shown(file), file), at);
        } catch (Failure failure) {
          throw failure.at(new Span(new Source(shown(file), ""), 0, 0));
        }
      }
    }
    return new ModuleConfig(List.of(), List.of());
  }

  /** Whether any user may add files here, and so could add imports to the programs of others. */
  private static boolean isShared(Path directory) {
    try {
      return ((Integer) Files.getAttribute(directory, "unix:mode") & SHARED) == SHARED;
    } catch (IOException | UnsupportedOperationException noModes) {
      return false;
    }
  }

  private Path programDirectory() {
    return host.workingDirectory().resolve(options.folder()).normalize();
  }

  private String shown(Path path) {
    Path start = host.workingDirectory();
    return (path.startsWith(start) ? start.relativize(path) : path).toString();
  }

  /** The real path of the regular file of this name, if there is one. */
  private @Nullable Path regularFile(String name) {
    try {
      Path file = host.workingDirectory().resolve(name);
      return Files.isRegularFile(file) ? SymbolicLinks.resolve(file) : null;
    } catch (InvalidPathException noSuchName) {
      return null;
    }
  }
}
