package dev.hqlbook.library;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Coercion;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.Library;
import dev.hqlbook.library.io.IoTypes;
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
public final class Catalog implements Library {
  /** Its answers never change. */
  public static final Catalog STANDARD = new Catalog();

  /**
   * A program's own type may hide these, unlike those of the core. They are in no family, so that
   * the signatures of {@code sum} and {@code abs} load none.
   */
  private static final List<TypeDef> TIME_TYPES =
      List.of(Types.DATE.def(), Types.DATE_TIME.def(), Types.INSTANT.def(), Types.DURATION.def());

  private final Map<FamilyId, Family> declared = new HashMap<>();

  private final NameIndex index = NameIndex.load();

  private Catalog() {}

  /** All built-ins, family by family. */
  public List<Builtin> all() {
    List<Builtin> all = new ArrayList<>();
    for (FamilyId entry : FamilyId.values()) {
      all.addAll(family(entry).builtins);
    }
    return Collections.unmodifiableList(all);
  }

  /** The built-ins of this name, in the order in which a call tries them. */
  public List<Builtin> named(String name) {
    List<Builtin> named = prelude(name);
    named.addAll(inModules(name));
    return Collections.unmodifiableList(named);
  }

  /** Whether a module declares a name. It loads nothing. */
  public boolean declares(String module, String name) {
    for (FamilyId entry : index.familiesWith(name)) {
      if (module.equals(entry.module)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<Builtin> prelude(String name) {
    return builtins(name, familiesWith(name, false));
  }

  @Override
  public List<Builtin> inModules(String name) {
    return builtins(name, familiesWith(name, true));
  }

  @Override
  public List<String> preludeNames() {
    List<String> names = new ArrayList<>();
    for (FamilyId entry : FamilyId.values()) {
      if (entry.module == null) {
        family(entry).builtins.forEach(builtin -> names.add(builtin.name()));
      }
    }
    return names;
  }

  @Override
  public @Nullable Contents module(String name) {
    String module = name.equals("io.logging") ? "logging" : name;
    List<Builtin> builtins = new ArrayList<>();
    List<TypeDef> types = new ArrayList<>();
    for (FamilyId entry : FamilyId.values()) {
      if (module.equals(entry.module)) {
        builtins.addAll(family(entry).builtins);
        types.addAll(family(entry).types);
      }
    }
    return builtins.isEmpty() && types.isEmpty() ? null : new Contents(module, builtins, types);
  }

  @Override
  public @Nullable TypeDef preludeType(String name) {
    TypeDef found = find(Types.PRELUDE, name);
    found = found != null ? found : find(TIME_TYPES, name);
    return found != null ? found : typeIn(familiesWith(name, false), name);
  }

  @Override
  public @Nullable TypeDef type(String name) {
    TypeDef found = preludeType(name);
    return found != null ? found : typeIn(familiesWith(name, true), name);
  }

  @Override
  public Builtin implied(Implied implied) {
    return switch (implied) {
      case INDEX -> Indexing.INDEX;
      case SLICE -> Indexing.SLICE;
      case SLICE_STREAM -> Indexing.SLICE_STREAM;
      case READ_ONE -> RecordReads.ONE;
      case READ_EACH -> RecordReads.EACH;
    };
  }

  @Override
  public Builtin coercion(Coercion coercion) {
    return Coercions.builtin(coercion);
  }

  @Override
  public boolean writesFile(Builtin builtin, Call.Site site) {
    return IoTypes.writesFile(builtin, site);
  }

  private List<Family> familiesWith(String name, boolean ofModules) {
    List<Family> families = new ArrayList<>();
    for (FamilyId entry : index.familiesWith(name)) {
      if ((entry.module != null) == ofModules) {
        families.add(family(entry));
      }
    }
    return families;
  }

  private synchronized Family family(FamilyId entry) {
    Family family = declared.get(entry);
    if (family == null) {
      family = entry.declare();
      if (entry.module != null) {
        for (Builtin builtin : family.builtins) {
          builtin.in(entry.module);
        }
      }
      declared.put(entry, family);
    }
    return family;
  }

  private static List<Builtin> builtins(String name, List<Family> families) {
    List<Builtin> named = new ArrayList<>();
    for (Family family : families) {
      for (Builtin builtin : family.builtins) {
        if (builtin.name().equals(name)) {
          named.add(builtin);
        }
      }
    }
    return named;
  }

  private static @Nullable TypeDef typeIn(List<Family> families, String name) {
    TypeDef found = null;
    for (Family family : families) {
      found = found == null ? find(family.types, name) : found;
    }
    return found;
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
