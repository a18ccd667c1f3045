package dev.hqlbook.check.module;

import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.check.scope.Namespace;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the module that an import names, and has it checked once. The library goes first. */
public final class ModuleLoader {
  /** Checks the file of a module. */
  public interface FileChecker {
    /** What the module exports, or null if it has errors, which are then reported. */
    @Nullable Exports check(ModuleLoader loader, String module, Source source);
  }

  private static final int MAX_DEPTH = 10_000;

  private final Namespace program;
  private final ModuleFinder finder;
  private final FileChecker checker;

  /** The modules being checked, each imported by the one before it. */
  private final Set<String> chain = new LinkedHashSet<>();

  public ModuleLoader(Namespace program, ModuleFinder finder, FileChecker checker) {
    this.program = program;
    this.finder = finder;
    this.checker = checker;
  }

  /** What the module exports, or null if its errors have been reported. */
  public @Nullable Exports load(Statement.Import wanted) {
    String module = wanted.module();
    Exports exports = program.loaded().module(module);
    exports = exports != null ? exports : Exports.of(program.library(), module);
    if (exports == null) {
      enter(wanted);
      exports = checker.check(this, module, find(wanted));
      chain.remove(module);
    }
    if (exports != null) {
      program.loaded().add(module, exports);
    }
    return exports;
  }

  /** Requires a module's file to open with its own name, and to have no other header. */
  public static void requireHeader(String module, Source source, List<Statement> statements) {
    if (statements.isEmpty() || !(statements.get(0) instanceof Statement.ModuleHeader header)) {
      Span first = statements.isEmpty() ? new Span(source, 0, 0) : statements.get(0).span();
      throw invalid("a module opens with its name: write `module " + module + "`", first);
    }
    if (!header.name().equals(module)) {
      String message = "`module %s` names another module: this file is the module `%s`";
      throw invalid(message.formatted(header.name(), module), header.span());
    }
    for (Statement statement : statements.subList(1, statements.size())) {
      if (statement instanceof Statement.ModuleHeader) {
        throw invalid("a module has one header, as its first statement", statement.span());
      }
    }
  }

  private void enter(Statement.Import wanted) {
    if (!chain.add(wanted.module())) {
      List<String> cycle = new ArrayList<>(chain);
      cycle.subList(0, cycle.indexOf(wanted.module())).clear();
      cycle.add(wanted.module());
      throw invalid("this import is circular: " + String.join(" imports ", cycle), wanted.span());
    }
    if (chain.size() > MAX_DEPTH) {
      String message = "imports nest at most " + MAX_DEPTH + " deep";
      throw new Failure(Kind.LIMIT_EXCEEDED, message, wanted.span());
    }
  }

  private Source find(Statement.Import wanted) {
    if (wanted.module().equals(Validators.NAME)) {
      return Validators.source();
    }
    try {
      Source source = finder.find(wanted.module());
      if (source == null) {
        throw new Failure(Kind.UNKNOWN_NAME, "there is no module `" + wanted.module() + "`");
      }
      return source;
    } catch (Failure failure) {
      throw failure.at(wanted.span());
    }
  }

  private static Failure invalid(String message, Span span) {
    return new Failure(Kind.INVALID_IMPORT, message, span);
  }
}
