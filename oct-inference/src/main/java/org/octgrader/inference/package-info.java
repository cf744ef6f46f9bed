/** Runs a bundle's models on scans. Start with {@link org.octgrader.inference.OctGrader}. */
package org.octgrader.inference;
