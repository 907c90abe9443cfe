/** A writer for each format. */
@NullMarked
package io.afterimage.internal.export;

import org.jspecify.annotations.NullMarked;
