/** Definitions, requests and positions; locks, commit and recovery. Internal: it may change. */
@NullMarked
package io.afterimage.internal.catalog;

import org.jspecify.annotations.NullMarked;
