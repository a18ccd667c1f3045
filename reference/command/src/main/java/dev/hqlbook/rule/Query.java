package dev.hqlbook.rule;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/**
 * A rule's {@code SELECT … FROM … WHERE …}, which makes at most one row of each record. See {@code
 * book/sink/sql.md}.
 */
final class Query {
  private static final String FORM = "a query is SELECT columns FROM stream [WHERE condition]";

  private final String stream;
  private final Terms terms;
  private final Term condition;
  private final Keys names;
  private final Term[] columns;
  private final Set<String> excepted = new HashSet<>();
  private boolean star;
  private int unnamed;

  private Query(PlainSelect select, Table table, SqlTokens tokens) {
    stream = SqlTokens.unquoted(table.getName());
    String own = table.getAlias() == null ? stream : alias(table.getAlias());
    terms = new Terms(own);
    Map<String, Term> byName = new HashMap<>();
    Set<String> invisible = new HashSet<>();
    int position = 0;
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getExpression() instanceof AllColumns all && isOwn(all, own)) {
        addStar(item, all, byName);
      } else {
        String name = addColumn(item, byName);
        if (item.getAlias() != null) {
          byName.put(name, terms.defineAlias(name, Objects.requireNonNull(byName.get(name))));
        }
        if (tokens.isInvisible(position)) {
          invisible.add(name);
        }
      }
      position++;
    }
    terms.beginCondition(byName);
    condition = select.getWhere() == null ? record -> BoolValue.TRUE : terms.of(select.getWhere());
    byName.keySet().removeAll(invisible);
    names = Keys.sorted(byName.keySet());
    columns = names.names().stream().map(byName::get).toArray(Term[]::new);
  }

  /** The query that {@code sql} states, or a {@link Failure} that says why it is none. */
  static Query parse(String sql) {
    SqlTokens tokens = new SqlTokens(new SqlStrings(sql));
    if (sql.isBlank() || !(statement(sql, tokens) instanceof PlainSelect select)) {
      throw SqlTokens.refusal(FORM);
    }
    if (select.getJoins() != null && !select.getJoins().isEmpty()) {
      throw SqlTokens.unsupported("JOIN");
    }
    if (!(select.getFromItem() instanceof Table table) || table.getNameParts().size() > 1) {
      throw SqlTokens.refusal(FORM);
    }
    return new Query(select, table, tokens);
  }

  /** The name after FROM. */
  String stream() {
    return stream;
  }

  /** The keys that the query names. */
  Set<String> keys() {
    return terms.keys();
  }

  /** The row that {@code record} gives, or null if WHERE drops it. */
  @Nullable DataRecord row(DataRecord record) {
    if (!SqlValues.holds("WHERE", condition.of(record))) {
      return null;
    }
    if (star && columns.length == 0 && excepted.isEmpty()) {
      return record;
    }
    Value[] values = new Value[columns.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns[i].of(record);
    }
    DataRecord row = new DataRecord(names, values);
    if (!star) {
      return row;
    }
    Map<String, Value> all = record.toMap();
    excepted.forEach(all::remove);
    all.putAll(row.toMap());
    return DataRecord.of(all);
  }

  /** Calls the parser itself: the library's helpers would add a thread and a wall-clock limit. */
  private static Object statement(String sql, SqlTokens tokens) {
    // Made from tokens alone, a parser would lack the settings that it keeps in its input.
    CCJSqlParser parser = new CCJSqlParser(new StringProvider(sql));
    parser.ReInit(tokens);
    parser.withAllowComplexParsing(false);
    try {
      Object statement = parser.Statement();
      Token after = parser.getNextToken();
      if (after.kind != SqlTokens.EOF) {
        throw unexpected(after);
      }
      return statement;
    } catch (ParseException e) {
      if (e.currentToken == null) {
        throw SqlTokens.refusal(FORM);
      }
      // The parser blames SELECT itself for a fault in the first column, having looked ahead to it.
      Token blamed = e.currentToken.next;
      boolean atStart = e.currentToken.image == null && blamed.kind == SqlTokens.K_SELECT;
      throw unexpected(atStart ? tokens.furthest() : blamed);
    } catch (TokenMgrException e) {
      throw SqlTokens.refusal("a quote or a comment is not closed, or a character is not SQL");
    }
  }

  private static Failure unexpected(Token token) {
    if (token.kind == SqlTokens.EOF) {
      return SqlTokens.refusal("the query ends too soon");
    }
    String place = "line " + token.beginLine + ", column " + token.beginColumn;
    return SqlTokens.refusal(
        "cannot read on from '" + SqlTokens.unquoted(token.image) + "' at " + place);
  }

  private static boolean isOwn(AllColumns all, String own) {
    return !(all instanceof AllTableColumns of) || of.getTable().toString().equals("`" + own + "`");
  }

  /**
   * Adds a star. The items of its REPLACE become columns, but later columns cannot use them as
   * aliases.
   */
  private void addStar(SelectItem<?> item, AllColumns all, Map<String, Term> byName) {
    if (item.getAlias() != null) {
      throw SqlTokens.refusal("* takes no alias");
    }
    star = true;
    for (Column column : Objects.requireNonNullElse(all.getExceptColumns(), List.<Column>of())) {
      if (!isField(column)) {
        throw SqlTokens.refusal("EXCEPT takes the names of the record's own fields");
      }
      excepted.add(terms.path(column).get(0));
    }
    if (all.getReplaceExpressions() != null) {
      for (SelectItem<?> replacement : all.getReplaceExpressions()) {
        if (replacement.getAlias() == null) {
          throw SqlTokens.refusal(
              "REPLACE takes a value AS the name of the field that it replaces");
        }
        addColumn(replacement, byName);
      }
    }
  }

  private String addColumn(SelectItem<?> item, Map<String, Term> byName) {
    Term term = terms.of(item.getExpression());
    String name = name(item);
    if (byName.put(name, term) != null) {
      throw SqlTokens.refusal("two columns are named '" + name + "'; rename one with AS");
    }
    return name;
  }

  /** The alias of a column. AS is required, or a forgotten comma would rename a column silently. */
  private static String alias(Alias alias) {
    String written = alias.getName();
    String name =
        written.startsWith("'")
            ? written.substring(1, written.length() - 1).replace("''", "'")
            : SqlTokens.unquoted(written);
    if (!alias.isUseAs()) {
      throw SqlTokens.refusal("AS or a comma is missing before '" + name + "'");
    }
    return name;
  }

  private boolean isField(Column column) {
    return column.getArrayConstructor() == null && terms.path(column).size() == 1;
  }

  private String name(SelectItem<?> item) {
    Expression e = item.getExpression();
    if (item.getAlias() != null) {
      return alias(item.getAlias());
    } else if (e instanceof Function call) {
      return SqlTokens.unquoted(call.getName()).toLowerCase(Locale.ROOT);
    } else if (e instanceof Column column && isField(column)) {
      return terms.path(column).get(0);
    }
    return "kuiper_field_" + unnamed++;
  }
}
