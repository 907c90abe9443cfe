/** Planning and making changes to the model. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.modelling;

import org.jspecify.annotations.NullMarked;
