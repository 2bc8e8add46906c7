/** Times as straight lines in the payload size, what they are made of, and the sizes for which they hold. */
@NullMarked
package org.wireplan.cost.linear;

import org.jspecify.annotations.NullMarked;
