/** The Xlsx format: a table in a sheet of an Excel workbook, read and written with fastexcel. */
package dev.hqlbook.format.xlsx;
