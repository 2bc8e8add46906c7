/** Collective algorithms: who sends, receives and reduces what, after what. Each message is an ordinary operation. */
@NullMarked
package org.wireplan.collective;

import org.jspecify.annotations.NullMarked;
