package dev.hqlbook.conformance;

import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;
import org.junit.platform.suite.api.SuiteDisplayName;

/** Our own book, with a plan. It is a suite of its own so that it runs in a second JVM. */
@Suite
@SuiteDisplayName("The HQL Book, planned")
@SelectClasses(PlannedExamples.class)
class PlannedBookSuiteTest {}
