/** Overload resolution: fits the arguments of one call to one signature. */
package dev.hqlbook.check.overload;
