/**
 * The way of a load into any kind of store, up to its commit. Internal: it may change without
 * notice.
 */
@NullMarked
package io.afterimage.internal.load;

import org.jspecify.annotations.NullMarked;
