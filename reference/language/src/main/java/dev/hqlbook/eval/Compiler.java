package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.RuleBody;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Fault;
import dev.hqlbook.value.convert.TypedReader;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Turns each typed expression into the closure that evaluates it. */
public final class Compiler {
  final Machine machine;

  /** Each top-level variable has a frame of one slot to itself. */
  private final Map<Variable, Value[]> globals;

  private final Shortcuts shortcuts;

  Compiler(Machine machine, Map<Variable, Value[]> globals, Shortcuts shortcuts) {
    this.shortcuts = shortcuts;
    this.machine = machine;
    this.globals = globals;
  }

  /** Compiles a binding, which gives Unit, or an expression. {@link Generator} runs the rest. */
  Code statement(TypedStatement step) {
    return switch (step.kind()) {
      case EVALUATE -> compile(step.value());
      case BIND -> binding((TypedStatement.Bind) step);
      case YIELD, LOOP -> throw new IllegalStateException("only a generator yields or loops");
    };
  }

  private Code binding(TypedStatement.Bind bind) {
    Code value = compile(bind.value());
    BiConsumer<Value[], Value> store = store(bind.variable());
    return frame -> {
      store.accept(frame, value.run(frame));
      return Empty.UNIT;
    };
  }

  public Code compile(Typed typed) {
    return switch (typed.kind()) {
      case CONSTANT -> constant(((Typed.Constant) typed).value());
      case OMITTED -> throw new IllegalStateException("an omitted argument has no code");
      case READ -> read((Typed.Read) typed);
      case COLLECT -> collection((Typed.Collect) typed);
      case DATA_OF -> data((Typed.DataOf) typed);
      case CONSTRUCT -> construct((Typed.Construct) typed);
      case RULES -> rules((Typed.Rules) typed);
      case WRAP -> some((Typed.Wrap) typed);
      case FUNCTION -> new FunctionCode(this, (Typed.Function) typed);
      case BINARY -> binary((Typed.Binary) typed);
      case CHOICE -> choice((Typed.Choice) typed);
      case MATCH -> new MatchCode(this, (Typed.Match) typed);
      case KEY -> key((Typed.Key) typed);
      case FIELD -> field((Typed.Field) typed);
      case METHOD -> method((Typed.Method) typed);
      case IMPLEMENTATION -> implementation((Typed.Implementation) typed);
      case APPLY -> apply((Typed.Apply) typed);
      case BUILTIN_CALL -> builtinCall((Typed.BuiltinCall) typed);
      case LET -> let((Typed.Let) typed);
      case FORK -> new ForkCode(this, (Typed.Fork) typed);
      case TEE -> new TeeCode(this, (Typed.Tee) typed);
    };
  }

  Code[] compileAll(List<Typed> expressions) {
    Code[] codes = new Code[expressions.size()];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = compile(expressions.get(i));
    }
    return codes;
  }

  /** What a variable holds, which for a tee's name may still be {@link Pending}. */
  Code load(Variable variable) {
    if (variable.isGlobal()) {
      Value[] cell = cell(variable);
      return frame -> cell[0];
    }
    int slot = variable.slot();
    return frame -> frame[slot];
  }

  BiConsumer<Value[], Value> store(Variable variable) {
    if (variable.isGlobal()) {
      Value[] cell = cell(variable);
      return (frame, value) -> cell[0] = value;
    }
    int slot = variable.slot();
    return (frame, value) -> frame[slot] = value;
  }

  private Value[] cell(Variable global) {
    return globals.computeIfAbsent(global, variable -> new Value[1]);
  }

  private Code read(Typed.Read read) {
    Code load = load(read.variable());
    if (!read.variable().isTeeName() && !read.variable().isGlobal()) {
      return load;
    }
    return frame -> {
      try {
        Value value = load.run(frame);
        // A rule may run above its type, and so before a binding that it reads.
        if (value == null) {
          throw new Failure(Kind.UNKNOWN_NAME, "`" + read.variable().name() + "` has no value yet");
        }
        return Pending.settle(value);
      } catch (Failure failure) {
        throw failure.at(read.span());
      }
    };
  }

  private Code apply(Typed.Apply apply) {
    Code function = compile(apply.function());
    Code[] arguments = compileAll(apply.arguments());
    return frame -> {
      Value[] values = runAll(arguments, frame);
      try {
        return ((FunctionValue) function.run(frame)).callWith(values);
      } catch (Failure failure) {
        throw failure.at(apply.span());
      }
    };
  }

  private Code builtinCall(Typed.BuiltinCall call) {
    Code shortcut = shortcuts.codeFor(call, this);
    if (shortcut != null) {
      return shortcut;
    }
    return RunningFold.appliesTo(call) ? new RunningFold(this, call) : new BuiltinCode(this, call);
  }

  private Code let(Typed.Let let) {
    Code value = compile(let.value());
    BiConsumer<Value[], Value> store = store(let.variable());
    Code body = compile(let.body());
    return frame -> {
      store.accept(frame, value.run(frame));
      return body.run(frame);
    };
  }

  private Code method(Typed.Method method) {
    return constant(machine.dispatch().method(method.trait(), method.name(), method.impl()));
  }

  private Code implementation(Typed.Implementation implementation) {
    Map<String, Code> codes = new HashMap<>();
    implementation.functions().forEach((name, function) -> codes.put(name, compile(function)));
    return frame -> {
      Map<String, FunctionValue> functions = new HashMap<>();
      codes.forEach((name, code) -> functions.put(name, (FunctionValue) code.run(frame)));
      machine.dispatch().define(implementation.trait(), implementation.impl(), functions);
      return Empty.UNIT;
    };
  }

  private Code choice(Typed.Choice choice) {
    Code condition = compile(choice.condition());
    Code whenTrue = compile(choice.whenTrue());
    Code whenFalse = compile(choice.whenFalse());
    return frame -> (condition.run(frame) == BoolValue.TRUE ? whenTrue : whenFalse).run(frame);
  }

  private Code key(Typed.Key key) {
    Code receiver = compile(key.receiver());
    // Decoders intern their keys too, so comparing two is mostly comparing two references.
    String name = key.key().intern();
    return frame -> {
      Value record = receiver.run(frame);
      try {
        return Data.get(record, name);
      } catch (Failure failure) {
        if (record instanceof Elements
            && key.receiver() instanceof Typed.Read read
            && !read.variable().isGlobal()) {
          failure.with(Note.HELP, "an array is one document; `flat_map(.)` gives its members");
        } else if (Some.unwrap(record) instanceof Scalar
            && Catalog.STANDARD.declares("time", name)) {
          failure.with(Note.HELP, "a function is called with parentheses: `." + name + "()`");
        }
        throw failure.at(key.span());
      }
    };
  }

  private Code field(Typed.Field field) {
    Code receiver = compile(field.receiver());
    String name = field.name().intern();
    boolean wraps = field.lift() == Lift.OPTION && !field.type().equals(field.declared());
    return frame -> {
      if (!(Some.unwrap(receiver.run(frame)) instanceof RecordValue record)) {
        return Empty.NONE;
      }
      Value value = record.field(record.def().indexOf(name));
      return wraps ? new Some(value) : value;
    };
  }

  private Code data(Typed.DataOf data) {
    Keys keys = Keys.sorted(data.keys());
    Code[] values = compileAll(data.children());
    int[] positions = new int[values.length];
    Arrays.setAll(positions, i -> keys.indexOf(data.keys().get(i)));
    return frame -> {
      Value[] sorted = new Value[values.length];
      try {
        for (int i = 0; i < values.length; i++) {
          sorted[positions[i]] = Data.of(values[i].run(frame));
        }
      } catch (Failure failure) {
        throw failure.at(data.span());
      }
      return new DataRecord(keys, sorted);
    };
  }

  private static Code constant(Value value) {
    return frame -> value;
  }

  private Code binary(Typed.Binary binary) {
    TimeOperands times = binary.readsTimes() ? new TimeOperands(binary.operator().symbol()) : null;
    return new BinaryCode(binary, compile(binary.left()), compile(binary.right()), times);
  }

  private Code some(Typed.Wrap wrap) {
    Code content = compile(wrap.content());
    return frame -> new Some(content.run(frame));
  }

  private Code construct(Typed.Construct construct) {
    Code[] fields = compileAll(construct.children());
    TypeDef def = construct.type().def();
    if (def.contract().rules().isEmpty()) {
      return frame -> RecordValue.of(def, runAll(fields, frame));
    }
    return frame -> {
      RecordValue record = RecordValue.of(def, runAll(fields, frame));
      List<Fault> faults = new ArrayList<>();
      if (!TypedReader.meetsRules(record, machine, faults)) {
        throw Fault.rejection(construct.type(), faults, construct.span());
      }
      return record;
    };
  }

  private Code rules(Typed.Rules rules) {
    return frame -> {
      for (RuleBody body : rules.bodies()) {
        machine.define(body.rule(), new RuleCode(this, body));
      }
      return Empty.UNIT;
    };
  }

  private Code collection(Typed.Collect collection) {
    Code[] elements = compileAll(collection.children());
    if (collection.type().is(Types.SET)) {
      return frame -> SetValue.of(Arrays.asList(runAll(elements, frame)));
    }
    return frame -> new ListValue(Arrays.asList(runAll(elements, frame)));
  }

  private static Value[] runAll(Code[] codes, Value[] frame) {
    Value[] values = new Value[codes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = codes[i].run(frame);
    }
    return values;
  }
}
