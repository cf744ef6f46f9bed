/** The web tool with which a group grades its own scans. Start from {@link org.octgrader.annotate.AnnotationServer}. */
@NullMarked
package org.octgrader.annotate;

import org.jspecify.annotations.NullMarked;
