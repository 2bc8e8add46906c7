/** Choices written for other programs: knobs for a shell, and range tables for C. Uses audit, policy and the cost model. */
@NullMarked
package org.wireplan.export;

import org.jspecify.annotations.NullMarked;
