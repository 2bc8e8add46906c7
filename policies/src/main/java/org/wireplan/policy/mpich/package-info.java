/** MPICH's ch4:ofi device in 5.0 and in 4.3 (commit 4ad63310f6), and its sends within a node: fixed rules, and no cost model. */
@NullMarked
package org.wireplan.policy.mpich;

import org.jspecify.annotations.NullMarked;
