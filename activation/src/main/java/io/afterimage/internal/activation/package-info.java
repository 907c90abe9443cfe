/** Folds loads onto base rows, giving changes. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.activation;

import org.jspecify.annotations.NullMarked;
