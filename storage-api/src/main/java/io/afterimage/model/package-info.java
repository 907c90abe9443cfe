/** Immutable definitions of what a warehouse holds. A definition that exists is valid. */
@NullMarked
package io.afterimage.model;

import org.jspecify.annotations.NullMarked;
