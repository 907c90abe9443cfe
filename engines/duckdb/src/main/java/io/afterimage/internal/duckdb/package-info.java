/** The DuckDB engine. Internal: it may change without notice. */
@NullMarked
package io.afterimage.internal.duckdb;

import org.jspecify.annotations.NullMarked;
