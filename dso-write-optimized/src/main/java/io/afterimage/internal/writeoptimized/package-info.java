/** The write-optimized store: one table of records. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.writeoptimized;

import org.jspecify.annotations.NullMarked;
