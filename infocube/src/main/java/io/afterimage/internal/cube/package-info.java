/** InfoCubes: a star of facts and shared SID tables, with aggregates. */
@NullMarked
package io.afterimage.internal.cube;

import org.jspecify.annotations.NullMarked;
