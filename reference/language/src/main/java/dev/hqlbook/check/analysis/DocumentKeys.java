package dev.hqlbook.check.analysis;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.StringValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that a program reads from the untyped documents of each read, so that a misspelt
 * one can be told. It follows documents through the steps that pass them on, and no further: a key
 * of a record that the program built is never taken for a document's.
 */
public final class DocumentKeys {
  /** The built-ins that give their input, or some of its elements, or groups of them. */
  private static final Set<String> PASSING_ON =
      Set.of(
          ("finite List filter take take_while drop drop_while distinct sort reverse top_k group"
                  + " group_runs partition first last find one min_by max_by somes emit collect"
                  + " window semi_join anti_join sample shuffle to_list index slice TO_LIST"
                  + " KNOWN_STRING")
              .split(" "));

  /** The values under some keys of a read's documents. A list stands for its members. */
  private record Place(Span read, List<String> path) {}

  private final Map<Variable, Place> variables = new HashMap<>();
  private final Map<Span, Map<List<String>, Span>> found = new LinkedHashMap<>();

  private DocumentKeys() {}

  /** By the place of each read, the paths that are read from it and where each is first written. */
  public static Map<Span, Map<List<String>, Span>> of(List<TypedStatement> program) {
    DocumentKeys keys = new DocumentKeys();
    keys.last(program);
    return keys.found;
  }

  private @Nullable Place last(List<? extends TypedStatement> steps) {
    Place place = null;
    for (TypedStatement step : steps) {
      place = visit(step.value());
      if (step instanceof TypedStatement.Bind bind) {
        bind(bind.variable(), place);
      } else if (step instanceof TypedStatement.Loop loop) {
        last(loop.body());
      }
    }
    return place;
  }

  private @Nullable Place visit(Typed typed) {
    if (typed instanceof Typed.Read read) {
      return variables.get(read.variable().original());
    } else if (typed instanceof Typed.Key key) {
      return under(visit(key.receiver()), key.key(), key.span());
    } else if (typed instanceof Typed.Field field) {
      Place group = visit(field.receiver());
      return field.name().equals("items") ? group : null;
    } else if (typed instanceof Typed.BuiltinCall call && !call.children().isEmpty()) {
      return call(call);
    } else if (typed instanceof Typed.Let let) {
      bind(let.variable(), visit(let.value()));
      return visit(let.body());
    } else if (typed instanceof Typed.Choice choice) {
      visit(choice.condition());
      Place whenTrue = visit(choice.whenTrue());
      return Objects.equals(whenTrue, visit(choice.whenFalse())) ? whenTrue : null;
    } else if (typed instanceof Typed.Fork fork) {
      bind(fork.hole(), visit(fork.input()));
      for (Typed.Branch branch : fork.branches()) {
        last(branch.steps());
      }
      return null;
    } else if (typed instanceof Typed.Tee tee) {
      bind(tee.hole(), visit(tee.input()));
      last(tee.branch());
      return variables.get(tee.hole());
    }
    for (Typed child : typed.children()) {
      visit(child);
    }
    return null;
  }

  private @Nullable Place call(Typed.BuiltinCall call) {
    String name = call.builtin().name();
    List<Typed> arguments = call.children();
    Place input = visit(arguments.get(0));
    Place second = null;
    for (int i = 1; i < arguments.size(); i++) {
      Place place;
      if (arguments.get(i) instanceof Typed.Function function
          && function.type().parameters().size() == 1) {
        // A join's arguments are its two sides, and then the key of each.
        bind(function.routine().slots().get(0), name.endsWith("join") && i == 3 ? second : input);
        place = last(function.routine().body());
      } else {
        place = visit(arguments.get(i));
      }
      second = i == 1 ? place : second;
    }
    if (name.equals("source") || name.equals("tap")) {
      boolean untyped = Types.DATA.equals(Types.element(call.type()));
      return untyped ? new Place(call.site().span(), List.of()) : null;
    } else if (name.equals("get")
        && arguments.get(1) instanceof Typed.Constant constant
        && constant.value() instanceof StringValue key) {
      return under(input, key.value(), call.site().span());
    }
    boolean maps = name.equals("map") || name.equals("flat_map");
    return maps ? second : PASSING_ON.contains(name) ? input : null;
  }

  private @Nullable Place under(@Nullable Place record, String key, Span span) {
    if (record == null) {
      return null;
    }
    List<String> path = new ArrayList<>(record.path);
    path.add(key);
    found.computeIfAbsent(record.read, read -> new LinkedHashMap<>()).putIfAbsent(path, span);
    return new Place(record.read, path);
  }

  private void bind(Variable variable, @Nullable Place place) {
    if (place != null) {
      variables.put(variable, place);
    }
  }
}
