/** The settings that minimise a predicted time, and harm nothing else. */
@NullMarked
package org.wireplan.advice;

import org.jspecify.annotations.NullMarked;
