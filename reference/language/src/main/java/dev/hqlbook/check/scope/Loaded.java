package dev.hqlbook.check.scope;

import dev.hqlbook.types.Impl;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the files of one program share: the modules that have been loaded so far. */
public final class Loaded {
  private final Map<String, Exports> modules = new HashMap<>();

  /** The types of every module's file, private ones too. */
  final List<TypeDef> types = new ArrayList<>();

  private final List<Impl> impls = new ArrayList<>();
  private final Set<TypeDef> testedByFields = new LinkedHashSet<>();

  Loaded copy() {
    Loaded copy = new Loaded();
    copy.modules.putAll(modules);
    copy.types.addAll(types);
    copy.impls.addAll(impls);
    copy.testedByFields.addAll(testedByFields);
    return copy;
  }

  public @Nullable Exports module(String name) {
    return modules.get(name);
  }

  public void add(String name, Exports exports) {
    modules.put(name, exports);
  }

  /**
   * The generic records whose arguments some type test tells from their fields. That is sound only
   * while they have no subtype, so no later file may declare one.
   */
  public Set<TypeDef> testedByFields() {
    return testedByFields;
  }

  public void addTypes(Collection<TypeDef> declared) {
    types.addAll(declared);
  }

  /** The impls of every file, in the order of their declarations, to read and to add to. */
  public List<Impl> impls() {
    return impls;
  }

  /** Takes back the impls that this has gained since it was copied from {@code earlier}. */
  public void withdrawImplsSince(Loaded earlier) {
    while (impls.size() > earlier.impls.size()) {
      impls.remove(impls.size() - 1).withdraw();
    }
  }
}
