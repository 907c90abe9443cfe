/** When chains are due, and the scheduler that starts them. */
@NullMarked
package io.afterimage.internal.schedule;

import org.jspecify.annotations.NullMarked;
