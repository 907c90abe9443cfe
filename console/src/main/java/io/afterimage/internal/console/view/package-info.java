/** The parts that pages are made of. All text reaches a page as a value, which j2html escapes. */
@NullMarked
package io.afterimage.internal.console.view;

import org.jspecify.annotations.NullMarked;
