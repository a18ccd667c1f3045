package dev.hqlbook.session;

import dev.hqlbook.syntax.Statement;
import java.nio.file.Path;
import java.util.List;

/** What the {@code [modules]} table of {@code .hql/config.toml} says. */
record ModuleConfig(List<Path> roots, List<Statement.Import> imports) {}
