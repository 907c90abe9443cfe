/**
 * The data mart interface: the ways to another warehouse's store, and the replica of its
 * definition.
 */
@NullMarked
package io.afterimage.internal.mart;

import org.jspecify.annotations.NullMarked;
