package dev.hqlbook.check.contract;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.RuleDeclaration;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Statement.TypeDeclaration;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Contract;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DefaultValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a declared record its defaults and the list of its rules, before any statement is checked.
 * The rules' code is checked later, where the type stands. See {@code book/language/contracts.md}.
 */
public final class ContractDeclarations {
  /** Checks the value of something that has this name and is declared with this type. */
  public interface ValueChecker {
    Typed check(String name, Type declared, Expr value);
  }

  private static final String ONLY_CONTRACTS =
      "only a TypeContract or a DataContract has rules and defaults";
  private static final String ONLY_LITERALS = "a default is a literal, on a required field";

  private final ValueChecker checker;
  private final TypeDef def;
  private final TypeDeclaration declaration;
  private final Map<String, Contract.Default> defaults = new HashMap<>();
  private final List<Contract.Rule> rules = new ArrayList<>();

  public ContractDeclarations(ValueChecker checker, TypeDef def, TypeDeclaration declaration) {
    this.checker = checker;
    this.def = def;
    this.declaration = declaration;
  }

  /**
   * Sets the type's contract. Its supertypes must have theirs already.
   *
   * @param validated its own fields that have a validator for their type
   */
  public void declare(List<Statement.FieldDeclaration> validated) {
    for (Type.Named supertype : def.supertypes()) {
      inherit(supertype.def().contract());
    }
    for (Statement.FieldDeclaration field : declaration.fields()) {
      if (field.fallback() != null) {
        defaults.put(field.name(), new DefaultValue(defaultOf(field, field.fallback())));
      }
    }
    for (Statement.FieldDeclaration field : validated) {
      requireContract(field.type().span());
      String text = field.name() + ": " + field.type().span().text();
      rules.add(new Contract.Rule(def, field.name(), false, text, false, field.name()));
    }
    Set<String> labels = new HashSet<>();
    for (RuleDeclaration rule : declaration.rules()) {
      requireContract(rule.span());
      Expr.Name name = rule.name();
      String label = name != null ? name.name() : Integer.toString(labels.size() + 1);
      if (!labels.add(label)) {
        throw mismatch("`" + def + "` already has a rule `" + label + "`", rule.span());
      }
      rules.add(new Contract.Rule(def, label, name != null, rule.text(), rule.warns(), null));
    }
    def.withContract(new Contract(Map.copyOf(defaults), List.copyOf(rules)));
  }

  private void inherit(Contract parent) {
    for (Map.Entry<String, Contract.Default> entry : parent.defaults().entrySet()) {
      Contract.Default other = defaults.put(entry.getKey(), entry.getValue());
      if (other != null && !written(other).equals(written(entry.getValue()))) {
        throw mismatch("two supertypes differ on `" + entry.getKey() + "`", declaration.span());
      }
    }
    // An ancestor that is reached in two ways gives its rules once.
    Set<TypeDef> owners = new HashSet<>();
    for (Contract.Rule rule : rules) {
      owners.add(rule.owner());
    }
    for (Contract.Rule rule : parent.rules()) {
      if (!owners.contains(rule.owner())) {
        rules.add(rule);
      }
    }
  }

  private static String written(Contract.Default fallback) {
    return Printer.of(((DefaultValue) fallback).value());
  }

  private void requireContract(Span span) {
    if (!def.isContract()) {
      throw mismatch(ONLY_CONTRACTS, span);
    }
  }

  private Value defaultOf(Statement.FieldDeclaration field, Expr written) {
    requireContract(written.span());
    if (field.optional() || !isLiteral(written)) {
      throw mismatch(ONLY_LITERALS, written.span());
    }
    Type type = def.fields().get(def.indexOf(field.name())).type();
    return valueOf(checker.check(field.name(), type, written));
  }

  private static boolean isLiteral(Expr written) {
    if (written instanceof Expr.ListLiteral list) {
      return list.elements().stream().allMatch(ContractDeclarations::isLiteral);
    } else if (written instanceof Expr.SetLiteral set) {
      return set.elements().stream().allMatch(ContractDeclarations::isLiteral);
    } else if (written instanceof Expr.DataLiteral data) {
      return data.entries().stream().allMatch(entry -> isLiteral(entry.value()));
    }
    return written instanceof Expr.IntLiteral
        || written instanceof Expr.FloatLiteral
        || written instanceof Expr.DecimalLiteral
        || written instanceof Expr.StringLiteral
        || written instanceof Expr.BoolLiteral;
  }

  private static Value valueOf(Typed literal) {
    if (literal instanceof Typed.Constant constant) {
      return constant.value();
    }
    List<Value> parts = literal.children().stream().map(ContractDeclarations::valueOf).toList();
    if (!(literal instanceof Typed.DataOf data)) {
      return literal.type().is(Types.SET) ? SetValue.of(parts) : new ListValue(parts);
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      entries.put(data.keys().get(i), Data.of(parts.get(i)));
    }
    return DataRecord.of(entries);
  }
}
