package dev.hqlbook.library.core;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.types.Contract;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DefaultValue;
import dev.hqlbook.value.convert.Fault;
import dev.hqlbook.value.convert.Rules;
import dev.hqlbook.value.convert.TypedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * {@code validate}, which reads Data as a record and gives what is wrong as a value. The checker
 * turns the named type into a {@link TypedReader}. See {@code book/language/validate.md}.
 */
public final class Validation {
  private static final TypeDef VIOLATION =
      dataContract(
          "Violation",
          Map.of("severity", new DefaultValue(new StringValue("error"))),
          new TypeDef.Field("contract", Types.STRING, false),
          new TypeDef.Field("path", Types.LIST.of(Types.STRING), false),
          new TypeDef.Field("kind", Types.STRING, false),
          new TypeDef.Field("rule", Types.STRING, false),
          new TypeDef.Field("text", Types.STRING, false),
          new TypeDef.Field("expected", Types.STRING, true),
          new TypeDef.Field("actual", Types.DATA, true),
          new TypeDef.Field("severity", Types.STRING, false),
          new TypeDef.Field("message", Types.STRING, false));

  // A rejected null is written as `"value": null`, which reads back only as a default.
  private static final TypeDef INVALID =
      dataContract(
          "Invalid",
          Map.of("value", new DefaultValue(Empty.NULL)),
          new TypeDef.Field("contract", Types.STRING, false),
          new TypeDef.Field("value", Types.DATA, false),
          new TypeDef.Field("violations", Types.LIST.of(VIOLATION.of()), false));

  private Validation() {}

  public static Family family() {
    Family family = new Family("Validation");
    family.type(VIOLATION);
    family.type(INVALID);
    family
        .function(
            "validate<U>(data: Data, type: Type<U>): Result<U, Invalid>",
            "The Data as the record type, or all that keeps it from being one.",
            call -> validator(call, call.site().result()).apply(call.value(0)))
        .is(Builtin.Trait.READS_RECORD);
    family
        .stage(
            "validate<U>(data: $<Data>, type: Type<U>): $<Result<U, Invalid>>",
            "A Result for each element.",
            call -> {
              UnaryOperator<Value> validator = validator(call, call.site().result().parts().get(0));
              return next -> value -> next.accept(validator.apply(value));
            })
        .over("List", "Seq", "Set", "Collection", "Stream")
        .is(Builtin.Trait.READS_RECORD)
        .is(Builtin.Trait.MAY_MERGE);
    return family;
  }

  private static TypeDef dataContract(
      String name, Map<String, Contract.Default> defaults, TypeDef.Field... fields) {
    return new TypeDef(name, TypeDef.Form.RECORD, List.of())
        .withSupertypes(List.of(Types.DATA_CONTRACT.of()))
        .withFields(List.of(fields))
        .withContract(new Contract(defaults, List.of()));
  }

  /** Gives a value of {@code result}, which is a Result, or an Option of one for an Option. */
  private static UnaryOperator<Value> validator(Call call, Type result) {
    TypedReader reader = (TypedReader) call.value(1);
    Rules rules = call.run().rules();
    if (result.is(Types.OPTION)) {
      return value -> Some.isAbsent(value) ? Empty.NONE : new Some(validate(value, reader, rules));
    }
    return value -> validate(value, reader, rules);
  }

  private static Value validate(Value value, TypedReader reader, Rules rules) {
    List<Fault> faults = new ArrayList<>();
    Value read = reader.read(value, rules, faults);
    if (read != null) {
      return new ResultValue(true, read);
    }
    TypeDef def = ((Type.Named) reader.type()).def();
    List<Value> violations = new ArrayList<>(faults.size());
    for (Fault fault : faults) {
      violations.add(violation(fault, Objects.requireNonNullElse(fault.record(), def)));
    }
    Value name = new StringValue(def.name());
    return new ResultValue(
        false, RecordValue.of(INVALID, name, Data.of(value), new ListValue(violations)));
  }

  private static Value violation(Fault fault, TypeDef record) {
    List<Value> path = new ArrayList<>();
    for (String step : fault.path()) {
      path.add(new StringValue(step));
    }
    String kind = fault.category().name().toLowerCase(Locale.ROOT);
    Contract.Rule rule = fault.rule();
    String place = fault.field() == null ? record.name() : record + "." + fault.field();
    Type expected = fault.expected();
    Value actual = fault.actual();
    return RecordValue.of(
        VIOLATION,
        new StringValue(record.name()),
        new ListValue(path),
        new StringValue(kind),
        new StringValue(rule != null ? rule.identity() : place + "." + kind),
        new StringValue(fault.text()),
        expected == null ? Empty.NONE : new Some(new StringValue(expected.toString())),
        actual == null || Some.isAbsent(actual) ? Empty.NONE : new Some(Data.of(actual)),
        new StringValue(rule != null && rule.warns() ? "warning" : "error"),
        new StringValue(fault.message()));
  }
}
