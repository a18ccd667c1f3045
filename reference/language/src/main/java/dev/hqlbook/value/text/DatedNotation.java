package dev.hqlbook.value.text;

import dev.hqlbook.time.SavedDates;

/**
 * The origin of a cell that was read with {@code Csv(dates = …)}: how its file writes numbers, and
 * how it writes dates. See {@code book/io/dates.md}.
 */
public record DatedNotation(Notation numbers, SavedDates dates) implements Provenance {}
