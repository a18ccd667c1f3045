package dev.hqlbook.check.module;

import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.syntax.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the checker gets the text of modules. It opens no file itself. */
public interface ModuleFinder {
  /** Finds no module. */
  ModuleFinder NONE =
      new ModuleFinder() {
        @Override
        public @Nullable Source find(String module) {
          return null;
        }

        @Override
        public List<Statement.Import> preamble() {
          return List.of();
        }
      };

  /** The text of a module such as {@code a.b}, or null. A failure is placed at the import. */
  @Nullable Source find(String module);

  /** The imports with which every program begins. */
  List<Statement.Import> preamble();
}
