/** The folder of scans and the grading database. Internal. Start from {@link org.octgrader.annotate.storage.Catalog}. */
@NullMarked
package org.octgrader.annotate.storage;

import org.jspecify.annotations.NullMarked;
