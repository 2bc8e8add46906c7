/** Many ranks at once: their operations, put in order stage by stage on the CPUs and wires that they share. */
@NullMarked
package org.wireplan.cost.ranks;

import org.jspecify.annotations.NullMarked;
