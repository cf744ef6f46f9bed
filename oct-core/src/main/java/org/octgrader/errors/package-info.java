/**
 * What goes wrong. Start with {@link org.octgrader.errors.InputException}, which covers all bad input; its message
 * names the source, the cause and the remedy.
 */
package org.octgrader.errors;
