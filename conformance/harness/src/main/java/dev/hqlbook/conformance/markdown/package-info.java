/** The Markdown of mdBook and MkDocs for which commonmark has no extension. */
package dev.hqlbook.conformance.markdown;
