/** Runs transfers: rules as SQL, deltas and rebuilds, and the order of a refresh. */
@NullMarked
package io.afterimage.internal.transfer;

import org.jspecify.annotations.NullMarked;
