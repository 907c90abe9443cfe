/** Stores, their loads and requests, and what is read from them. */
@NullMarked
package io.afterimage.store;

import org.jspecify.annotations.NullMarked;
