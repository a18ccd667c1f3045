package dev.hqlbook.session;

import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks another finder once, so that a program which is checked again gets the same modules. */
public final class RememberedModules implements ModuleFinder {
  private final ModuleFinder finder;
  private final Map<String, Source> sources = new HashMap<>();
  private @Nullable List<Statement.Import> preamble;

  public RememberedModules(ModuleFinder finder) {
    this.finder = finder;
  }

  @Override
  public synchronized @Nullable Source find(String module) {
    return sources.computeIfAbsent(module, finder::find);
  }

  @Override
  public synchronized List<Statement.Import> preamble() {
    if (preamble == null) {
      preamble = finder.preamble();
    }
    return preamble;
  }

  /** The text of each module that has been found, by its name. */
  public synchronized Map<String, Source> found() {
    return Map.copyOf(sources);
  }
}
