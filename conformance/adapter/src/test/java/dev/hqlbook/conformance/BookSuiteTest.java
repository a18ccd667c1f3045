package dev.hqlbook.conformance;

import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;
import org.junit.platform.suite.api.SuiteDisplayName;

/** Our own book, on the reference interpreter. */
@Suite
@SuiteDisplayName("The HQL Book")
@SelectClasses(BookExamples.class)
class BookSuiteTest {}
