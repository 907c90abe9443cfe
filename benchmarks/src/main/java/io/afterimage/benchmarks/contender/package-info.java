/** What runs in a measured process: Afterimage, or one of its peers. */
@NullMarked
package io.afterimage.benchmarks.contender;

import org.jspecify.annotations.NullMarked;
