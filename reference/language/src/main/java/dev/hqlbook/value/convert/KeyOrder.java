package dev.hqlbook.value.convert;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.TableRows;
import java.util.ArrayList;
import java.util.List;

/**
 * Implements {@code --keep-order}: it fixes the keys of records in the order given, so that writers
 * do not sort them. See {@code book/cli/commands.md}.
 */
public final class KeyOrder {
  private KeyOrder() {}

  /** An equal value whose keys, at every depth, are written as they were read or added. */
  public static Value kept(Value value) {
    return switch (value.kind()) {
      case SCALAR, ABSENT, UNIT, FUNCTION, OPAQUE -> value;
      case SOME -> new Some(kept(((Some) value).content()));
      case RESULT -> keptInResult((ResultValue) value);
      case LIST, SET, STREAM ->
          value instanceof Flow flow ? keptLazily(flow) : keptInEach((Elements) value);
      case MAPPING -> ((Mapping) value).fixedAsGiven(KeyOrder::kept);
      case RECORD -> ((RecordValue) value).fixedAsGiven(KeyOrder::kept);
    };
  }

  private static Value keptInResult(ResultValue result) {
    return new ResultValue(result.ok(), kept(result.content()));
  }

  private static Value keptLazily(Flow flow) {
    return flow.through(
        new Stage() {
          @Override
          public Receiver into(Receiver next) {
            return element -> next.accept(kept(element));
          }

          @Override
          public List<String> columns() {
            return flow.columns();
          }
        });
  }

  private static Value keptInEach(Elements elements) {
    List<Value> all = new ArrayList<>();
    for (Value element : elements.toList()) {
      Guard.poll();
      all.add(kept(element));
    }
    if (!elements.columns().isEmpty()) {
      return new ListValue(new TableRows<>(elements.columns(), all));
    }
    return elements instanceof SetValue
        ? SetValue.of(all)
        : CollectionMarks.listLike(elements, all);
  }
}
