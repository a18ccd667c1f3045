/** The {@code stats} module: means, spreads, quantiles and correlation. */
package dev.hqlbook.library.stats;
