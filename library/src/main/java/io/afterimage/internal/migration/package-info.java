/** Takes a warehouse through Parquet files to another engine, or to a backup and back. */
@NullMarked
package io.afterimage.internal.migration;

import org.jspecify.annotations.NullMarked;
