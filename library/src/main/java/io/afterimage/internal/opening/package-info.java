/** Finding a warehouse's engine, and holding it for this process. Internal: it may change. */
@NullMarked
package io.afterimage.internal.opening;

import org.jspecify.annotations.NullMarked;
