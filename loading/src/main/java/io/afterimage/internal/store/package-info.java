/** The part of a store's handle that is the same for every kind. Internal: it may change. */
@NullMarked
package io.afterimage.internal.store;

import org.jspecify.annotations.NullMarked;
