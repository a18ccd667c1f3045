/** mdBook's includes, and the way back from a chapter's lines to the files that hold them. */
package dev.hqlbook.conformance.include;
