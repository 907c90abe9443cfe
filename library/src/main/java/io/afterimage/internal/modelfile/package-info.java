/** The YAML form of a model: helpers on YAML nodes, and one class for each section. */
@NullMarked
package io.afterimage.internal.modelfile;

import org.jspecify.annotations.NullMarked;
