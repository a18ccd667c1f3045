package dev.hqlbook.check.analysis;

import dev.hqlbook.tree.Signature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code hql check} says of a function.
 *
 * @param inferred the signature of an alias, or null for a {@code fn}
 * @param uses the names that it calls directly to do input or output
 */
public record Effect(String function, @Nullable Signature inferred, List<String> uses) {}
