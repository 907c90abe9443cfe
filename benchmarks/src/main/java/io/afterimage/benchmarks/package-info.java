/** The command behind {@code benchmarks/run}. */
@NullMarked
package io.afterimage.benchmarks;

import org.jspecify.annotations.NullMarked;
