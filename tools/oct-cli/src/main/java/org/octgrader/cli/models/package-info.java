/** The commands that train, calibrate and pack models. */
package org.octgrader.cli.models;
