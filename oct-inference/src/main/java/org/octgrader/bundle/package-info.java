/**
 * Models with their thresholds and evidence. Start with {@link org.octgrader.bundle.Bundle}, whose
 * {@link org.octgrader.bundle.Manifest} describes what it holds.
 */
package org.octgrader.bundle;
