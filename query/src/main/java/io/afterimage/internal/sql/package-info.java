/** Users' own SELECT statements: checked, bound to the objects that they name, and run. */
@NullMarked
package io.afterimage.internal.sql;

import org.jspecify.annotations.NullMarked;
