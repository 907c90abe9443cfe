/** Images: derive them from changes, append, apply, read, verify and purge them. Internal. */
@NullMarked
package io.afterimage.internal.changelog;

import org.jspecify.annotations.NullMarked;
