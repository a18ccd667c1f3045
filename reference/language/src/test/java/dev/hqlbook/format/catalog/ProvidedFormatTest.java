package dev.hqlbook.format.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.ProvidedFormat;
import dev.hqlbook.value.ListValue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ProvidedFormatTest {
  private static final Format ABSENT = new ProvidedFormat("Absent", "org.example:absent");

  @Test
  void everyUseWithoutAProviderNamesTheArtifact() {
    for (Executable use :
        List.<Executable>of(
            ABSENT::requireAvailable,
            () -> Codecs.values(ABSENT, FormatInput.of("in", "")),
            () -> Codecs.whole(ABSENT, ListValue.EMPTY),
            () -> Codecs.pieces(ABSENT, List.of()))) {
      assertEquals(
          "Absent needs the artifact org.example:absent on the class path",
          assertThrows(Failure.class, use).getMessage());
    }
  }

  @Test
  void providedFormatsDifferByName() {
    assertTrue(ABSENT.forTable(List.of("a")).isSameFormat(ABSENT));
    assertFalse(ABSENT.isSameFormat(Formats.PARQUET));
  }
}
