/** The pages, and the actions behind their buttons. */
@NullMarked
package io.afterimage.internal.console.page;

import org.jspecify.annotations.NullMarked;
