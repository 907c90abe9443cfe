/** Queries on cubes and stores: each becomes one statement, and small results are cached. */
@NullMarked
package io.afterimage.internal.query;

import org.jspecify.annotations.NullMarked;
