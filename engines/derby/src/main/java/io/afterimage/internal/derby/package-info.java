/** The Apache Derby engine. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.derby;

import org.jspecify.annotations.NullMarked;
