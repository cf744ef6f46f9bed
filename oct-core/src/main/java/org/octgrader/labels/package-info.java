/**
 * Labels that graders or models gave. Start with {@link org.octgrader.labels.LabelTable}; {@code LabelTables} in oct-io
 * reads one from a file.
 */
package org.octgrader.labels;
