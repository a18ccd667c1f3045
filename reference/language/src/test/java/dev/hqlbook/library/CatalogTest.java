package dev.hqlbook.library;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.builtin.Family;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogTest {
  @ParameterizedTest
  @EnumSource
  void theIndexListsExactlyWhatEachFamilyDeclares(FamilyIndex entry) {
    Family family = entry.declare();
    Set<String> declared = new TreeSet<>();
    family.builtins.forEach(builtin -> declared.add(builtin.name()));
    family.types.forEach(type -> declared.add(type.name()));
    assertEquals(declared, new TreeSet<>(List.of(entry.names().strip().split(" ", -1))));
  }
}
