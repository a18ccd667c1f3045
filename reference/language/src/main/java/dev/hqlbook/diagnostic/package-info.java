/** Source locations, diagnostics, and their rendering as text. */
package dev.hqlbook.diagnostic;
