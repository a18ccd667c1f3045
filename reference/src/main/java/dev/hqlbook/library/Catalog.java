package dev.hqlbook.library;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every built-in and built-in type. The checker, {@code hql help} and the book's index read it. */
public final class Catalog {
  /** Filled once, and never changed. */
  public static final Catalog STANDARD = new Catalog();

  private final List<Builtin> all = new ArrayList<>();
  private final Map<String, List<Builtin>> byName = new HashMap<>();
  private final Map<String, TypeDef> types = new HashMap<>();

  private Catalog() {
    for (TypeDef def : Types.PRELUDE) {
      types.put(def.name(), def);
    }
    add(Transforms.family());
    add(Prefixes.family());
    add(Reshaping.family());
    add(Sorting.family());
    add(Searches.family());
    add(Reductions.family());
    add(Grouping.family());
    add(Joins.family());
    add(Sets.family());
    add(Maps.family());
    add(Sequences.family());
    add(DataAccess.family());
    add(Options.family());
    add(Results.family());
    add(Numbers.family());
    add(Strings.family());
    add(StringQueries.family());
    add(Splitting.family());
    add(Conversions.family());
    add(TypeTests.family());
    add(Endpoints.family());
    add(Transfers.family());
    add(RollingFiles.family());
    add(Paths.family());
    add(Folders.family());
    add(Environment.family());
    add(Formatting.family());
  }

  /** All built-ins, family by family. */
  public List<Builtin> all() {
    return Collections.unmodifiableList(all);
  }

  /** The built-ins of this name, in the order in which a call tries them. */
  public List<Builtin> named(String name) {
    return Collections.unmodifiableList(byName.getOrDefault(name, List.of()));
  }

  public @Nullable TypeDef type(String name) {
    return types.get(name);
  }

  private void add(Family family) {
    for (Builtin builtin : family.builtins) {
      all.add(builtin);
      byName.computeIfAbsent(builtin.name(), name -> new ArrayList<>()).add(builtin);
    }
    for (TypeDef def : family.types) {
      types.put(def.name(), def);
    }
  }
}
