/** The tables that each kind of store generates. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.layout;

import org.jspecify.annotations.NullMarked;
