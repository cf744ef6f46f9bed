/** The commands that read, grade and measure scans. */
package org.octgrader.cli.scans;
