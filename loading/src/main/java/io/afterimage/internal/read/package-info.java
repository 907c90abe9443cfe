/** Reading rows and images from any kind of store, and delivering them. Internal: it may change. */
@NullMarked
package io.afterimage.internal.read;

import org.jspecify.annotations.NullMarked;
