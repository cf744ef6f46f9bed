/** The commands that collect labels, and compare graders and models by them. */
package org.octgrader.cli.studies;
