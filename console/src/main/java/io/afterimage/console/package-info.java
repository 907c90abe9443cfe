/** The web console. */
@NullMarked
package io.afterimage.console;

import org.jspecify.annotations.NullMarked;
