/** The comparisons: who runs which steps, what must come out, and the targets. */
@NullMarked
package io.afterimage.benchmarks.job;

import org.jspecify.annotations.NullMarked;
