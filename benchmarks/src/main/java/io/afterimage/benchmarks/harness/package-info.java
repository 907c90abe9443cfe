/** Starts the measured processes, and turns what they print into tables. */
@NullMarked
package io.afterimage.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
