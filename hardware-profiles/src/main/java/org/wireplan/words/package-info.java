/** Names as users type them: enum constants, lists of transports, and the name nearest to a slip. Uses only input. */
@NullMarked
package org.wireplan.words;

import org.jspecify.annotations.NullMarked;
