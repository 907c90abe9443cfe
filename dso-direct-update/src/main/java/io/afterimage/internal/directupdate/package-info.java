/** The direct-update store: one table, changed by key. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.directupdate;

import org.jspecify.annotations.NullMarked;
