package dev.hqlbook.conformance.run;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.BookException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnginesTest {
  @Test
  void withoutAProviderTheMessageNamesTheArtifact() {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
    try {
      BookException e = assertThrows(BookException.class, () -> Engines.inProcess(Map.of()));
      assertTrue(e.getMessage().contains("dev.hqlbook:hql-conformance"), e::getMessage);
    } finally {
      thread.setContextClassLoader(usual);
    }
  }
}
