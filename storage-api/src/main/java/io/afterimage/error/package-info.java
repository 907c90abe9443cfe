/** Unchecked exceptions, one type for each thing that a caller can do about it. */
@NullMarked
package io.afterimage.error;

import org.jspecify.annotations.NullMarked;
