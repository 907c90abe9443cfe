/** Files and Java objects as streams of typed records. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.source;

import org.jspecify.annotations.NullMarked;
