/** Open MPI 5.0: ob1 over sm and tcp, the one-sided layers, and the hand-over to UCX and libfabric. */
@NullMarked
package org.wireplan.policy.openmpi;

import org.jspecify.annotations.NullMarked;
