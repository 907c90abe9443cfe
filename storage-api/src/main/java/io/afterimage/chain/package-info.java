/** Process chains: their runs and the scheduler. */
@NullMarked
package io.afterimage.chain;

import org.jspecify.annotations.NullMarked;
