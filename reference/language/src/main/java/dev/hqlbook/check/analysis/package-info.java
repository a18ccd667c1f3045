/** Analyses of a finished typed tree, such as its effects and the keys that it reads. */
package dev.hqlbook.check.analysis;
