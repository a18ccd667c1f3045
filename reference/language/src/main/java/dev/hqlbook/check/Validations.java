package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.contract.RecordInput;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.ArgumentBinding;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Objects;

/**
 * Checks a call of {@code validate}, which takes the inputs of {@code data | T}, and a type as its
 * argument. See {@code book/language/validate.md}.
 */
final class Validations {
  private final Context context;

  Validations(Context context) {
    this.context = context;
  }

  /** The first of {@code overloads} reads one value, and the second each of many. */
  Typed check(CallRequest request, List<Overloads.Overload> overloads) {
    Signature signature = overloads.get(0).signature();
    ArgumentBinding binding = new Application(context.arguments, signature, request).placement;
    if (binding.refusal != null) {
      throw binding.refusal;
    }
    Argument data = Objects.requireNonNull(binding.at(0));
    RecordInput input = new RecordInput(data.check(context.arguments, Types.ANY));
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
    Builtin reader = overloads.get(input.isMany() ? 1 : 0).builtin();
    return input.read(reader, record, Types.RESULT.of(record, invalid), request.span());
  }

  private Type.Named recordType(Expr written) {
    if (!(written instanceof Expr.Name name)) {
      throw mismatch("`validate` needs the name of a type here", written.span());
    }
    Type type =
        new TypeTests(context)
            .resolve(new TypeExpr.Named(name.name(), name.typeArguments(), name.span()));
    if (!(type instanceof Type.Named record) || record.def().form() != TypeDef.Form.RECORD) {
      throw mismatch(
          "`validate` needs a record type that is not abstract, and " + type + " is none",
          written.span());
    }
    if (!TypeTests.isTestable(record)) {
      throw TypeTests.untestable(record, written.span());
    }
    return record;
  }
}
