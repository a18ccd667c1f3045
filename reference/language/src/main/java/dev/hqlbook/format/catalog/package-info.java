/** The list of formats, which is the only place that names every codec. */
package dev.hqlbook.format.catalog;
