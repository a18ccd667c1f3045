package dev.hqlbook.format.xlsx;

import dev.hqlbook.runtime.Guard;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Counts a workbook's shared texts, and how many its cells need. The reader library makes up empty
 * texts for those that are missing, until memory runs out.
 */
final class SharedTexts {
  private final XMLInputFactory factory = XMLInputFactory.newFactory();
  private long held;
  private long needed;

  SharedTexts() {
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
  }

  /** Counts in one part of the archive, of any kind. */
  void scan(InputStream part) {
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(part);
      boolean shared = false;
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          Guard.poll();
          String name = xml.getLocalName();
          if (name.equals("si")) {
            held++;
          } else if (name.equals("c")) {
            shared = "s".equals(xml.getAttributeValue(null, "t"));
          } else if (shared && name.equals("v")) {
            String index = xml.getElementText();
            needed = index.isEmpty() ? needed : Math.max(needed, Integer.parseInt(index) + 1L);
          }
        }
      }
    } catch (XMLStreamException | NumberFormatException malformed) {
      // If the library reads this part, it fails at the same place, and the row is named.
    }
  }

  boolean areComplete() {
    return needed <= held;
  }
}
