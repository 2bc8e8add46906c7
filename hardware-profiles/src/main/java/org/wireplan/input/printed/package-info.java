/** A program's output without what launchers, loggers and terminals add to it. */
@NullMarked
package org.wireplan.input.printed;

import org.jspecify.annotations.NullMarked;
