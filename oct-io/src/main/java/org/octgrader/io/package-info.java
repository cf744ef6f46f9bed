/**
 * Reading and writing files. Start with {@link org.octgrader.io.OctFiles} for scans, {@link org.octgrader.io.Results}
 * for CSV and JSON, {@link org.octgrader.io.ScanReport} for a page, and {@link org.octgrader.io.LabelTables} for
 * labels.
 */
package org.octgrader.io;
