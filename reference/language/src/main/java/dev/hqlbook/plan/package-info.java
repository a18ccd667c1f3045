/**
 * Runs pipelines that start at a read faster and in less memory than the interpreter does, with the
 * same outcome. {@link dev.hqlbook.plan.Planner} finds them in the typed tree, and {@link
 * dev.hqlbook.plan.PlanCode} runs them. See {@code book/language/planner.md}.
 */
package dev.hqlbook.plan;
