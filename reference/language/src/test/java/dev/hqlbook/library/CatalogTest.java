package dev.hqlbook.library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.builtin.Family;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogTest {
  @ParameterizedTest
  @EnumSource
  void theIndexLeadsToEachNameOfAFamily(FamilyId id) {
    NameIndex index = NameIndex.load();
    Family family = id.declare();
    family.builtins.forEach(
        builtin -> assertTrue(index.familiesWith(builtin.name()).contains(id), builtin.name()));
    family.types.forEach(
        type -> assertTrue(index.familiesWith(type.name()).contains(id), type.name()));
    assertEquals(List.of(), index.familiesWith("su"));
  }
}
