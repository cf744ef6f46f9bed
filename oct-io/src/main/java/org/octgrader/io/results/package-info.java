/**
 * The CSV and JSON of results. For OctGrader's own modules only: users start with {@code Results}.
 */
package org.octgrader.io.results;
