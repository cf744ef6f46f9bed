/** The routes that the pages call. Internal. Start from {@link org.octgrader.annotate.web.WebServer}. */
@NullMarked
package org.octgrader.annotate.web;

import org.jspecify.annotations.NullMarked;
