/** Steps in which an element's result depends on its neighbours: windows, scans and runs. */
package dev.hqlbook.library.window;
