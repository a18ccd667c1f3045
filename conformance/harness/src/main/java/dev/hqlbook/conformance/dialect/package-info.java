/** What the docs of command-line tools need beyond HQL's book: settings, wildcards, fixtures. */
package dev.hqlbook.conformance.dialect;
