/** Profiles of files and objects. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.profile;

import org.jspecify.annotations.NullMarked;
