/** Words for messages. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.text;

import org.jspecify.annotations.NullMarked;
