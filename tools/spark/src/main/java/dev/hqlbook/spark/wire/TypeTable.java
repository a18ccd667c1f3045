package dev.hqlbook.spark.wire;

import dev.hqlbook.check.Checked;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Numbers the record types of a program. Each JVM that checks the program makes the same table,
 * since it is sorted by what the declarations say.
 */
public final class TypeTable {
  /** Has no type. */
  public static final TypeTable EMPTY = new TypeTable(List.of());

  private final List<TypeDef> defs;
  private final Map<TypeDef, Integer> numbers = new HashMap<>();

  private TypeTable(List<TypeDef> defs) {
    this.defs = defs;
    defs.forEach(def -> numbers.put(def, numbers.size()));
  }

  public static TypeTable of(Checked program) {
    Set<TypeDef> found = new HashSet<>();
    program.types().forEach(def -> add(def.self(), found));
    add(Types.PAIR.self(), found);
    add(Types.GROUP.self(), found);
    TypedStatement.expressions(program.program().body()).forEach(typed -> add(typed, found));
    Map<String, List<TypeDef>> byText = new TreeMap<>();
    for (TypeDef def : found) {
      byText.computeIfAbsent(def.name() + def.fields(), text -> new ArrayList<>()).add(def);
    }
    // Types that read alike cannot be told apart, so neither gets a number.
    return new TypeTable(
        byText.values().stream()
            .filter(alike -> alike.size() == 1)
            .map(one -> one.get(0))
            .toList());
  }

  int numberOf(TypeDef def) {
    Integer number = numbers.get(def);
    if (number == null) {
      throw new GiveUp("a record of the type " + def + " cannot be sent");
    }
    return number;
  }

  TypeDef get(int number) {
    return defs.get(number);
  }

  private static void add(Typed typed, Set<TypeDef> found) {
    add(typed.type(), found);
    typed.children().forEach(child -> add(child, found));
  }

  private static void add(Type type, Set<TypeDef> found) {
    if (type instanceof Type.Named named && found.add(named.def())) {
      named.def().fields().forEach(field -> add(field.type(), found));
      named.def().members().forEach(member -> add(member, found));
    }
    type.parts().forEach(part -> add(part, found));
  }
}
