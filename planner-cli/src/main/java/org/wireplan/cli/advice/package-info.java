/** The commands that advise on a library's settings, or fit a profile to its measurements. */
@NullMarked
package org.wireplan.cli.advice;

import org.jspecify.annotations.NullMarked;
