package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Resolved;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.analysis.Resolution;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.ArgumentErrors;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link CallSite} that a built-in's typing rule inspects and completes, after the arguments
 * are checked.
 */
final class RuleSite implements CallSite {
  private final Context context;
  private final CallRequest request;
  private final Signature signature;
  private final Application application;
  private final Type result;
  private final List<Typed> values;
  private boolean readsInput;

  RuleSite(
      Context context,
      CallRequest request,
      Signature signature,
      Application application,
      Type result) {
    this.context = context;
    this.request = request;
    this.signature = signature;
    this.application = application;
    this.result = result;
    this.values = application.values();
  }

  /** The finished call. */
  Typed.BuiltinCall call(Builtin builtin, Type type) {
    List<Type> types = new ArrayList<>();
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      types.add(type(i));
      spans.add(has(i) ? span(i) : span());
    }
    Call.Site site = new Call.Site(name(), span(), types, spans, type);
    return new Typed.BuiltinCall(builtin, site, values, application.lift(), readsInput);
  }

  @Override
  public String name() {
    return signature.name();
  }

  @Override
  public Span span() {
    return request.span();
  }

  @Override
  public boolean has(int parameter) {
    return application.placement.at(parameter) != null;
  }

  @Override
  public Type type(int parameter) {
    Type type = values.get(parameter).type();
    return parameter == 0 && application.lift() != Lift.NONE ? Types.withoutOption(type) : type;
  }

  @Override
  public Span span(int parameter) {
    return argument(parameter).span();
  }

  @Override
  public Resolved resolved(int parameter) {
    return Resolution.of(values.get(parameter));
  }

  @Override
  public Type result() {
    return result;
  }

  @Override
  public @Nullable Type declared() {
    return request.declared();
  }

  @Override
  public RunOptions invocation() {
    return context.invocation;
  }

  @Override
  public void require(int parameter, Type expected) {
    context.arguments.noteUse(values.get(parameter), expected, new Inference(List.of()));
    if (!type(parameter).isSubtypeOf(expected)) {
      String name = signature.parameters().get(parameter).name();
      throw parameter == 0
          ? mismatch("`" + name() + "` needs " + expected + ", not " + type(0), span())
          : ArgumentErrors.wrongType(signature, name, expected, argument(parameter));
    }
  }

  @Override
  public void supply(int parameter, Value value, Type type) {
    values.set(parameter, new Typed.Constant(value, type));
  }

  @Override
  public void readsStandardInput() {
    readsInput = true;
    context.readsInput = true;
  }

  private Argument argument(int parameter) {
    return Objects.requireNonNull(application.placement.at(parameter));
  }
}
