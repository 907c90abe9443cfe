/** Results as CSV, JSON, Parquet and Excel files. */
@NullMarked
package io.afterimage.export;

import org.jspecify.annotations.NullMarked;
