/** A user's file as text, and the error for bad input. Uses no other package. */
@NullMarked
package org.wireplan.input;

import org.jspecify.annotations.NullMarked;
