/**
 * Checks the forms that treat a pipeline as a value: tees, forks, holes, aliases and operations.
 */
package dev.hqlbook.check.pipeline;
