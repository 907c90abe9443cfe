/** Conditions and formulas: parsed, checked and rendered for an engine. Internal: it may change. */
@NullMarked
package io.afterimage.internal.formula;

import org.jspecify.annotations.NullMarked;
