/** Follows objects and fields through transfers. Internal: it may change. */
@NullMarked
package io.afterimage.internal.lineage;

import org.jspecify.annotations.NullMarked;
