/** How the library's modules use the threads and folders of the program that embeds them. No API. */
package org.octgrader.host;
