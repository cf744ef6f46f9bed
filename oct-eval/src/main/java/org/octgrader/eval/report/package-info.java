/** The tables and figures of a study, as text, SVG, PNG and one HTML page. Only figures use Java 2D. */
package org.octgrader.eval.report;
