/** What a command prints: results in three formats, messages and progress. */
@NullMarked
package io.afterimage.cli.output;

import org.jspecify.annotations.NullMarked;
