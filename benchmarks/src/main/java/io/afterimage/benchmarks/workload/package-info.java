/** TPC-H line items as files and as Java records, and the answers that loading them must give. */
@NullMarked
package io.afterimage.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
