/** Verdicts for people and for programs: the console, JSON, JUnit XML, GitHub and Markdown. */
package dev.hqlbook.conformance.report;
