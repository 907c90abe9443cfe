/** Resolves and checks the rules of transfers. Internal: it may change. */
@NullMarked
package io.afterimage.internal.mapping;

import org.jspecify.annotations.NullMarked;
