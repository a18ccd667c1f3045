package dev.hqlbook.library;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every built-in and built-in type. The checker, {@code hql help} and the book's index read it. Any
 * number of threads may use it at once.
 */
public final class Catalog {
  /** Its answers never change. */
  public static final Catalog STANDARD = new Catalog();

  private final Map<FamilyIndex, Family> declared = new HashMap<>();

  private Catalog() {}

  /** All built-ins, family by family. */
  public List<Builtin> all() {
    List<Builtin> all = new ArrayList<>();
    for (FamilyIndex entry : FamilyIndex.values()) {
      all.addAll(family(entry).builtins);
    }
    return Collections.unmodifiableList(all);
  }

  /** The built-ins of this name, in the order in which a call tries them. */
  public List<Builtin> named(String name) {
    List<Builtin> named = new ArrayList<>();
    for (Family family : familiesWith(name)) {
      for (Builtin builtin : family.builtins) {
        if (builtin.name().equals(name)) {
          named.add(builtin);
        }
      }
    }
    return Collections.unmodifiableList(named);
  }

  public @Nullable TypeDef type(String name) {
    TypeDef found = find(Types.PRELUDE, name);
    if (found == null) {
      for (Family family : familiesWith(name)) {
        found = found == null ? find(family.types, name) : found;
      }
    }
    return found;
  }

  /** Whether this call of a built-in may write a file. */
  public static boolean writesFile(Builtin builtin, Call.Site site) {
    return IoTypes.writesFile(builtin, site);
  }

  private List<Family> familiesWith(String name) {
    String word = " " + name + " ";
    List<Family> families = new ArrayList<>();
    for (FamilyIndex entry : FamilyIndex.values()) {
      if (entry.names().contains(word)) {
        families.add(family(entry));
      }
    }
    return families;
  }

  private synchronized Family family(FamilyIndex entry) {
    return declared.computeIfAbsent(entry, FamilyIndex::declare);
  }

  private static @Nullable TypeDef find(List<TypeDef> types, String name) {
    for (TypeDef def : types) {
      if (def.name().equals(name)) {
        return def;
      }
    }
    return null;
  }
}
