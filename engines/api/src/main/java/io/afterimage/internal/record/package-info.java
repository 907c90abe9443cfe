/** Typed records on their way into an engine. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.record;

import org.jspecify.annotations.NullMarked;
