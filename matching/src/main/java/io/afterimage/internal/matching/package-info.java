/** Near-duplicates, their ids and their best values. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.matching;

import org.jspecify.annotations.NullMarked;
