/**
 * The standard store: queue, active table and change log. Internal: it may change without notice.
 */
@NullMarked
package io.afterimage.internal.standard;

import org.jspecify.annotations.NullMarked;
