/** The data flow as a graph: its state, its layout and its drawing. */
@NullMarked
package io.afterimage.internal.console.flow;

import org.jspecify.annotations.NullMarked;
