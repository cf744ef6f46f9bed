/**
 * Drawn scans and made-up results for demonstrations and tests. Start with
 * {@link org.octgrader.synthetic.SyntheticRetina} for a scan, or {@link org.octgrader.synthetic.MadeUpGradings} for a
 * result.
 */
package org.octgrader.synthetic;
