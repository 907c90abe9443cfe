/** The afterimage command. Each subcommand parses, calls the public library and prints. */
@NullMarked
package io.afterimage.cli;

import org.jspecify.annotations.NullMarked;
