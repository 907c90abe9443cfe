/** The record of runs and steps, and who may write it. */
@NullMarked
package io.afterimage.internal.journal;

import org.jspecify.annotations.NullMarked;
