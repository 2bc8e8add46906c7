/** A library's settings under its own names, and their values from flags or a file. Uses only input. */
@NullMarked
package org.wireplan.knob;

import org.jspecify.annotations.NullMarked;
