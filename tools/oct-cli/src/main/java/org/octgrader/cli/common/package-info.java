/** What several commands use: their options, and the safe writing of their files. */
package org.octgrader.cli.common;
