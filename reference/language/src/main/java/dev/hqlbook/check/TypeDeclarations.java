package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.analysis.Variance;
import dev.hqlbook.check.contract.ContractDeclarations;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Statement.TypeDeclaration;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.TypeDef.Field;
import dev.hqlbook.types.TypeDef.Form;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Declares a program's records and unions before its first statement is checked, so that they can
 * be recursive. See {@code book/language/records.md} and {@code book/language/unions.md}.
 */
final class TypeDeclarations {
  private final Context context;
  private final Map<TypeDef, TypeDeclaration> written = new LinkedHashMap<>();
  private final Set<TypeDef> started = new HashSet<>();

  /** Each comes after its supertypes. */
  private final Set<TypeDef> finished = new LinkedHashSet<>();

  TypeDeclarations(Context context) {
    this.context = context;
  }

  void declare(List<Statement> statements) {
    List<TypeDeclaration> declarations = new ArrayList<>();
    for (Statement statement : statements) {
      if (statement instanceof TypeDeclaration declaration) {
        declarations.add(declaration);
      }
    }
    if (declarations.isEmpty() && !Impls.concerns(statements)) {
      return;
    }
    context.types.postponingBounds(
        () -> {
          Set<String> names = new HashSet<>();
          context.traits.name(statements, false, (union, span) -> name(union, span, names));
          declarations.forEach(declaration -> name(declaration, names));
          context.traits.name(statements, true, (union, span) -> name(union, span, names));
          context.traits.define();
          context.impls.declare(statements);
          written.keySet().forEach(this::define);
          // One type's variance can depend on another's, so settle them together.
          boolean changed = true;
          while (changed) {
            changed = written.keySet().stream().anyMatch(Variance::tighten);
          }
          context.traits.settleVariance();
          context.impls.list();
        });
    written.forEach(this::validate);
    context.impls.validate();
    for (TypeDef def : finished) {
      TypeDeclaration declaration = Objects.requireNonNull(written.get(def));
      new ContractDeclarations(new Statements(context)::declaredAs, def, declaration)
          .declare(new ContractRules(context, declaration).validatedFields());
    }
  }

  private void name(TypeDeclaration declaration, Set<String> names) {
    Form record = declaration.isAbstract() ? Form.ABSTRACT : Form.RECORD;
    Form form = declaration.members().isEmpty() ? record : Form.UNION;
    TypeDef def =
        new TypeDef(declaration.name(), form, context.types.variables(declaration.parameters()));
    name(def, declaration.span(), names);
    written.put(def, declaration);
  }

  private void name(TypeDef def, Span span, Set<String> names) {
    String name = def.name();
    // A record among the built-in types, such as Pair, has a name that programs may want. So has
    // the bound Scalar.
    TypeDef builtIn = context.names.library().preludeType(name);
    if (!names.add(name)
        || (builtIn != null
            && Types.PRELUDE.contains(builtIn)
            && !builtIn.isRecord()
            && !builtIn.equals(Types.SCALAR.def()))) {
      throw mismatch("there is already a type `" + name + "`", span);
    }
    context.names.types().put(name, def);
  }

  /** Gives a type its body, after those of its supertypes and of the unions among its members. */
  private void define(TypeDef def) {
    TypeDeclaration declaration = written.get(def);
    if (declaration == null || finished.contains(def)) {
      return;
    }
    if (!started.add(def)) {
      throw mismatch("`" + def + "` is defined as itself", declaration.span());
    }
    context.types.withVariables(
        def.parameters(),
        () -> def.form() == Form.UNION ? union(def, declaration) : record(def, declaration));
    finished.add(def);
  }

  private TypeDef union(TypeDef def, TypeDeclaration declaration) {
    List<Type> members = context.types.resolveAll(declaration.members());
    for (int i = 0; i < members.size(); i++) {
      Type member = members.get(i);
      if (!TypeTests.isMember(member)) {
        throw mismatch(
            "a union's members are told apart as the program runs, and " + member + " cannot be",
            declaration.members().get(i).span());
      }
      if (member instanceof Type.Named named && named.def().form() == Form.UNION) {
        define(named.def());
      }
    }
    return def.withMembers(members);
  }

  private TypeDef record(TypeDef def, TypeDeclaration declaration) {
    List<Type.Named> supertypes = new ArrayList<>();
    Map<String, Field> fields = new LinkedHashMap<>();
    for (TypeExpr supertype : declaration.supertypes()) {
      if (!(context.types.resolve(supertype) instanceof Type.Named parent)
          || !(parent.def().isRecord() || parent.equals(Types.DATA))) {
        throw mismatch("a record extends only records and Data", supertype.span());
      }
      define(parent.def());
      supertypes.add(parent);
      for (Field field : parent.def().fields()) {
        Field inherited =
            new Field(field.name(), parent.specialize(field.type()), field.optional());
        Field other = fields.put(field.name(), inherited);
        if (other != null && !other.equals(inherited)) {
          throw mismatch("two supertypes differ on `" + field.name() + "`", supertype.span());
        }
      }
    }
    for (Statement.FieldDeclaration field : declaration.fields()) {
      Type type = new ContractRules(context, declaration).typeOf(field);
      if (fields.put(field.name(), new Field(field.name(), type, field.optional())) != null) {
        throw mismatch("`" + def + "` already has a field `" + field.name() + "`", field.span());
      }
    }
    return def.withSupertypes(supertypes).withFields(List.copyOf(fields.values()));
  }

  /**
   * Rejects a record that inherits one generic type with different arguments, which a type test
   * could not tell apart.
   */
  private static void requireOneView(TypeDef def, Type.Named ancestor, Set<Type> seen, Span span) {
    Type.Named first = Types.asSupertype(def.self(), ancestor.def());
    if (!ancestor.equals(first)) {
      throw mismatch("`%s` cannot extend both %s and %s".formatted(def, first, ancestor), span);
    }
    for (Type supertype : seen.add(ancestor) ? ancestor.def().supertypes() : List.<Type>of()) {
      requireOneView(def, (Type.Named) ancestor.specialize(supertype), seen, span);
    }
  }

  private void validate(TypeDef def, TypeDeclaration declaration) {
    requireOneView(def, def.self(), new HashSet<>(), declaration.span());
    for (TypeDef tested : context.names.loaded().testedByFields()) {
      if (def.descendsFrom(tested)) {
        String message =
            "`%s` cannot extend `%s`, whose type arguments an earlier file tests by its fields";
        throw mismatch(message.formatted(def, tested), declaration.span());
      }
    }
    for (Field field : def.isOpen() ? def.fields() : List.<Field>of()) {
      if (!TypeTests.isTestable(field.type().substitute(Variance.asData(def)))) {
        throw mismatch(
            "`%s` is Data, which cannot hold %s".formatted(def, field.type()), declaration.span());
      }
    }
  }
}
