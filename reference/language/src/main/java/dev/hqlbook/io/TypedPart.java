package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Rules;
import dev.hqlbook.value.convert.TypedReader;

/** A part whose documents are read as a type. */
record TypedPart(Part documents, TypedReader reader, Rules rules) implements Part {
  @Override
  public Cursor open() {
    Cursor untyped = documents.open();
    return () -> {
      Value document = untyped.next();
      if (document == null) {
        return null;
      }
      Value value = reader.tryRead(document, rules);
      if (value == null) {
        throw new Failure(Kind.CONTRACT_VIOLATION, "a document is not a " + reader.type());
      }
      return value;
    };
  }

  @Override
  public void commit() {
    documents.commit();
  }

  @Override
  public boolean isLast() {
    return documents.isLast();
  }
}
