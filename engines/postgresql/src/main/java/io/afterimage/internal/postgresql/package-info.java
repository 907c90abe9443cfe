/** The PostgreSQL engine. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.postgresql;

import org.jspecify.annotations.NullMarked;
