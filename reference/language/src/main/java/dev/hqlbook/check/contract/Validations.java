package dev.hqlbook.check.contract;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.ArgumentBinding;
import dev.hqlbook.check.overload.ArgumentChecker;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Checks a call of {@code validate}, which takes the inputs of {@code data | T}, and a type as its
 * argument. See {@code book/language/validate.md}.
 */
public final class Validations {
  private final ArgumentChecker arguments;
  private final UnaryOperator<Expr> names;
  private final Function<TypeExpr.Named, Type> types;

  /**
   * {@code names} makes one name of {@code geo.Flight}, and {@code types} resolves the name of a
   * type that Data is to be read as.
   */
  public Validations(
      ArgumentChecker arguments, UnaryOperator<Expr> names, Function<TypeExpr.Named, Type> types) {
    this.arguments = arguments;
    this.names = names;
    this.types = types;
  }

  /** {@code one} has the signature and reads one value; {@code many} reads each of several. */
  public Typed check(CallRequest request, Signature signature, Builtin one, Builtin many) {
    ArgumentBinding binding = new Application(arguments, signature, request).placement;
    if (binding.refusal != null) {
      throw binding.refusal;
    }
    Argument data = Objects.requireNonNull(binding.at(0));
    RecordInput input = new RecordInput(data.check(arguments, Types.ANY));
    Type.Named record = recordType(Objects.requireNonNull(binding.at(1)).syntax);
    Type each = input.each();
    if (!each.isSubtypeOf(Types.DATA)) {
      boolean isRecord =
          Types.upperBound(each) instanceof Type.Named named && named.def().isRecord();
      throw mismatch(
          "`validate` reads Data, and "
              + each
              + (isRecord ? " is checked already" : " is not Data"),
          request.span());
    }
    Type invalid = signature.result().parts().get(1);
    Builtin reader = input.isMany() ? many : one;
    return input.read(reader, record, Types.RESULT.of(record, invalid), request.span());
  }

  private Type.Named recordType(Expr written) {
    if (!(names.apply(written) instanceof Expr.Name name)) {
      throw mismatch("`validate` needs the name of a type here", written.span());
    }
    Type type = types.apply(new TypeExpr.Named(name.name(), name.typeArguments(), name.span()));
    if (!(type instanceof Type.Named record) || record.def().form() != TypeDef.Form.RECORD) {
      throw mismatch(
          "`validate` needs a record type that is not abstract, and " + type + " is none",
          written.span());
    }

    return record;
  }
}
