/** Entities in free text. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.extraction;

import org.jspecify.annotations.NullMarked;
