/**
 * The look that all HTML pages share. Start with {@link org.octgrader.page.PageStyle}. For OctGrader's own modules
 * only.
 */
package org.octgrader.page;
