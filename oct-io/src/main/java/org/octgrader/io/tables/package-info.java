/**
 * Tables as spreadsheets save them. Start with {@link org.octgrader.io.tables.SheetReader}. For OctGrader's own modules
 * only: users call {@code LabelTables}.
 */
package org.octgrader.io.tables;
