/**
 * The HTML report of a scan. Start with {@link org.octgrader.io.report.ReportPage}. For OctGrader's own modules only:
 * users call {@code ScanReport}.
 */
package org.octgrader.io.report;
