/** What differs between engines, behind one interface. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.engine;

import org.jspecify.annotations.NullMarked;
