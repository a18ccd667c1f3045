package dev.hqlbook.check.analysis;

import java.util.List;

/** A function that does input or output, and the names that it calls directly to do so. */
public record Effect(String function, List<String> uses) {}
